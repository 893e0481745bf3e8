from mundap_local.cli import main

raise SystemExit(main())

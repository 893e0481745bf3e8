import json
import re
from pathlib import Path

from mundap_local.functions import Functions
from mundap_local.openapi import openapi_json

COMMITTED = Path(__file__).parents[2] / "docs" / "openapi.json"


def test_the_committed_description_is_current():
    assert COMMITTED.read_text("utf-8") == openapi_json(), "Run `make openapi`."


def test_it_describes_every_route_and_every_schema_that_it_names(sqlite):
    text = openapi_json()
    document = json.loads(text)
    described = {(method.upper(), path) for path, methods in document["paths"].items() for method in methods}
    assert described == {(route.method, route.resource) for route in Functions(sqlite).routes}
    assert set(re.findall(r'"\$ref": "(.*?)"', text)) <= {
        f"#/components/schemas/{name}" for name in document["components"]["schemas"]
    }

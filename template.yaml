AWSTemplateFormatVersion: "2010-09-09"
Transform: AWS::Serverless-2016-10-31
Description: Mundap turns a Korean conversation into a checked, versioned document.

Parameters:
  CorsOrigin:
    Type: String
    Description: The origin of the web app that may call the API, without a trailing slash.
    Default: http://localhost:3000
    AllowedPattern: ^(\*|https?://[A-Za-z0-9.-]+(:[0-9]+)?)$
  Architecture:
    Type: String
    Description: Of every function. One build serves both.
    Default: arm64
    AllowedValues: [arm64, x86_64]
  RequestsPerSecond:
    Type: Number
    Description: The steady rate that each route accepts, from all users together.
    Default: 20
    MinValue: 1
  RequestBurst:
    Type: Number
    Description: How many requests a route accepts at once.
    Default: 40
    MinValue: 1
  LogRetentionDays:
    Type: Number
    Default: 30
    AllowedValues: [7, 14, 30, 90, 180, 365]
  ModelFast:
    Type: String
    Description: MUNDAP_MODEL_FAST
    Default: claude-haiku-5-5
  ModelStandard:
    Type: String
    Description: MUNDAP_MODEL_STANDARD
    Default: claude-sonnet-5-6
  ModelDeep:
    Type: String
    Description: MUNDAP_MODEL_DEEP
    Default: claude-opus-5-6
  DailyTokens:
    Type: Number
    Description: MUNDAP_DAILY_TOKENS, what one user may spend in a day.
    Default: 1000000
    MinValue: 1
  ModelConfigured:
    Type: String
    Description: What GET /api/usage says of the Claude key, which its function may not read.
    Default: "true"
    AllowedValues: ["true", "false"]
  Schedules:
    Type: String
    Description: Disable them while the table is being restored, or the sweep removes the files that it lacks.
    Default: ENABLED
    AllowedValues: [ENABLED, DISABLED]
  AlarmEmail:
    Type: String
    Description: Where alarms are mailed, if anywhere.
    Default: ""
  HourlyTokensAlarm:
    Type: Number
    Description: The tokens of all users in an hour above which an alarm goes off.
    Default: 2000000
  RulesOnlyPercentAlarm:
    Type: Number
    Description: The share of a day's turns with no model call below which an alarm goes off.
    Default: 50
    MinValue: 0
    MaxValue: 100
  LawRecheckDays:
    Type: Number
    Description: How long after the day that the tax law was checked through an alarm goes off.
    Default: 30

Conditions:
  MailsAlarms: !Not [!Equals [!Ref AlarmEmail, ""]]
  OnArm: !Equals [!Ref Architecture, arm64]
  OnX86: !Equals [!Ref Architecture, x86_64]

Globals:
  Function:
    Runtime: python3.13
    Architectures: [!Ref Architecture]
    MemorySize: 1024
    Timeout: 28  # API Gateway waits 29 seconds for a buffered reply.
    Layers: [!Ref CommonLayer]
    Environment:
      Variables:
        MUNDAP_TABLE: !Ref Table
        MUNDAP_BUCKET: !Ref Bucket
        MUNDAP_CORS_ORIGIN: !Ref CorsOrigin
        MUNDAP_STACK: !Ref AWS::StackName
        MUNDAP_MODEL_FAST: !Ref ModelFast
        MUNDAP_MODEL_STANDARD: !Ref ModelStandard
        MUNDAP_MODEL_DEEP: !Ref ModelDeep
        MUNDAP_DAILY_TOKENS: !Ref DailyTokens
        # `sam local invoke --env-vars` sets only variables that are declared. boto3 ignores an empty one.
        AWS_ENDPOINT_URL: ""

Resources:
  Api:
    Type: AWS::Serverless::Api
    Properties:
      Name: !Ref AWS::StackName
      StageName: v1
      OpenApiVersion: 3.0.1  # Without it SAM adds a second stage, named Stage.
      AlwaysDeploy: true  # Without it a changed CorsOrigin never reaches the stage.
      EndpointConfiguration:
        Type: REGIONAL  # An edge-optimized API cuts a stream that is idle for 30 seconds.
      MethodSettings:
        - ResourcePath: /*
          HttpMethod: "*"
          ThrottlingRateLimit: !Ref RequestsPerSecond
          ThrottlingBurstLimit: !Ref RequestBurst
      Auth:
        DefaultAuthorizer: Cognito
        AddDefaultAuthorizerToCorsPreflight: false
        Authorizers:
          Cognito:
            UserPoolArn: !GetAtt UserPool.Arn
      Cors:
        AllowOrigin: !Sub "'${CorsOrigin}'"
        AllowHeaders: "'Authorization, Content-Type, Idempotency-Key, User-Agent'"
        MaxAge: "'600'"
      # What API Gateway refuses by itself reads like any other failure: see mundap_shared/errors.py.
      GatewayResponses:
        UNAUTHORIZED:
          StatusCode: 401
          ResponseParameters: &cors-headers
            Headers:
              Access-Control-Allow-Origin: !Sub "'${CorsOrigin}'"
          ResponseTemplates:
            application/json: >-
              {"success": false, "error": {"code": "AUTH.UNAUTHORIZED", "http_status": 401,
              "message": "로그인이 필요합니다."},
              "meta": {"request_id": "$context.requestId"}}
        # API Gateway's name for a route that does not exist.
        MISSING_AUTHENTICATION_TOKEN:
          StatusCode: 404
          ResponseParameters: *cors-headers
          ResponseTemplates:
            application/json: >-
              {"success": false, "error": {"code": "ROUTE.NOT_FOUND", "http_status": 404,
              "message": "요청한 경로를 찾을 수 없습니다."},
              "meta": {"request_id": "$context.requestId"}}
        REQUEST_TOO_LARGE:
          StatusCode: 413
          ResponseParameters: *cors-headers
          ResponseTemplates:
            application/json: >-
              {"success": false, "error": {"code": "REQUEST.TOO_LARGE", "http_status": 413,
              "message": "요청이 너무 큽니다."},
              "meta": {"request_id": "$context.requestId"}}
        THROTTLED:
          StatusCode: 429
          ResponseParameters: *cors-headers
          ResponseTemplates:
            application/json: >-
              {"success": false, "error": {"code": "REQUEST.THROTTLED", "http_status": 429,
              "message": "요청이 너무 많습니다. 잠시 후 다시 시도해 주세요."},
              "meta": {"request_id": "$context.requestId"}}
        DEFAULT_4XX:
          StatusCode: 403
          ResponseParameters: *cors-headers
          ResponseTemplates:
            application/json: >-
              {"success": false, "error": {"code": "AUTH.FORBIDDEN", "http_status": 403,
              "message": "허용되지 않은 요청입니다."},
              "meta": {"request_id": "$context.requestId"}}
        DEFAULT_5XX:
          StatusCode: 500
          ResponseParameters: *cors-headers
          ResponseTemplates:
            application/json: >-
              {"success": false, "error": {"code": "SERVER.INTERNAL", "http_status": 500,
              "message": "서버에 문제가 생겼습니다. 잠시 후 다시 시도해 주세요."},
              "meta": {"request_id": "$context.requestId"}}

  CommonLayer:
    Type: AWS::Serverless::LayerVersion
    Metadata:
      BuildMethod: makefile
      BuildArchitecture: arm64
      WorkingDirectory: .
    Properties:
      Description: mundap, mundap_shared, their dependencies and stream-bootstrap
      ContentUri: layers/common
      CompatibleRuntimes: [python3.13]
      CompatibleArchitectures: [arm64, x86_64]
      RetentionPolicy: Delete

  # Typst is an 80 MB library, and a function has no room for two. Both layers are built, and a stack makes one.
  ArmDocumentsLayer:
    Type: AWS::Serverless::LayerVersion
    Condition: OnArm
    Metadata:
      BuildMethod: makefile
      BuildArchitecture: arm64
      WorkingDirectory: .
    Properties:
      Description: The writers of HWPX, DOCX, PDF and XLSX, and a Korean font
      ContentUri: layers/documents
      CompatibleRuntimes: [python3.13]
      CompatibleArchitectures: [arm64]
      RetentionPolicy: Delete

  X86DocumentsLayer:
    Type: AWS::Serverless::LayerVersion
    Condition: OnX86
    Metadata:
      BuildMethod: makefile
      BuildArchitecture: x86_64
      WorkingDirectory: .
    Properties:
      Description: The writers of HWPX, DOCX, PDF and XLSX, and a Korean font
      ContentUri: layers/documents
      CompatibleRuntimes: [python3.13]
      CompatibleArchitectures: [x86_64]
      RetentionPolicy: Delete

  CalculateFunction:
    Type: AWS::Serverless::Function
    Metadata:
      BuildMethod: makefile
    Properties:
      CodeUri: functions
      Handler: mundap_lambda.calculate.handler
      LoggingConfig:
        LogGroup: !Ref CalculateLogs
      Policies:
        - Statement:
            # Imported rates, and no user's records.
            - Effect: Allow
              Action: [dynamodb:BatchGetItem]
              Resource: !GetAtt Table.Arn
              Condition:
                ForAllValues:StringEquals:
                  dynamodb:LeadingKeys: [rates]
            - Effect: Allow
              Action: [s3:GetObjectVersion]
              Resource: !Sub ${Bucket.Arn}/rates/*
      Events:
        Health:
          Type: Api
          Properties:
            RestApiId: !Ref Api
            Method: get
            Path: /api/health
            Auth:
              Authorizer: NONE
        GiftTax:
          Type: Api
          Properties:
            RestApiId: !Ref Api
            Method: post
            Path: /api/calculate/gift-tax
        InheritanceTax:
          Type: Api
          Properties:
            RestApiId: !Ref Api
            Method: post
            Path: /api/calculate/inheritance-tax
        LaborCost:
          Type: Api
          Properties:
            RestApiId: !Ref Api
            Method: post
            Path: /api/calculate/labor-cost
        Norms:
          Type: Api
          Properties:
            RestApiId: !Ref Api
            Method: get
            Path: /api/norms

  ChatFunction:
    Type: AWS::Serverless::Function
    Metadata:
      BuildMethod: makefile
    Properties:
      CodeUri: functions
      Handler: mundap_lambda.chat.handler
      Timeout: 300
      Environment: &streams-and-calls-the-model
        Variables:
          AWS_LAMBDA_EXEC_WRAPPER: /opt/stream-bootstrap
          MUNDAP_SECRET: !Ref Secret
      LoggingConfig:
        LogGroup: !Ref ChatLogs
      Policies:
        - Statement:
            # A transaction is authorised by the actions inside it.
            - &take-turns
              Effect: Allow
              Action: [dynamodb:BatchGetItem, dynamodb:ConditionCheckItem, dynamodb:PutItem]
              Resource: !GetAtt Table.Arn
            - &read-and-add-documents
              Effect: Allow
              Action: [s3:GetObjectVersion, s3:PutObject]
              Resource: !Sub ${Bucket.Arn}/topics/*
            - &read-keys
              Effect: Allow
              Action: [secretsmanager:GetSecretValue]
              Resource: !Ref Secret
            - Effect: Allow
              Action: [s3:GetObjectVersion]
              Resource: !Sub ${Bucket.Arn}/rates/*
      Events:
        Send:
          Type: Api
          Properties:
            RestApiId: !Ref Api
            Method: post
            Path: /api/chat
            # API Gateway's own word, STREAM, passes validation here and yields a buffered route.
            ResponseTransferMode: RESPONSE_STREAM
            TimeoutInMillis: 300000
        Resume:
          Type: Api
          Properties:
            RestApiId: !Ref Api
            Method: get
            Path: /api/chat/{topic_id}/stream

  AskFunction:
    Type: AWS::Serverless::Function
    Metadata:
      BuildMethod: makefile
    Properties:
      CodeUri: functions
      Handler: mundap_lambda.ask.handler
      Timeout: 300
      Environment: *streams-and-calls-the-model
      LoggingConfig:
        LogGroup: !Ref AskLogs
      Policies:
        - Statement: [*take-turns, *read-and-add-documents, *read-keys]
      Events:
        Ask:
          Type: Api
          Properties:
            RestApiId: !Ref Api
            Method: post
            Path: /api/topics/{topic_id}/ask
            ResponseTransferMode: RESPONSE_STREAM
            TimeoutInMillis: 300000

  AnalyzeFunction:
    Type: AWS::Serverless::Function
    Metadata:
      BuildMethod: makefile
    Properties:
      CodeUri: functions
      Handler: mundap_lambda.analyze.handler
      Timeout: 300
      Environment: *streams-and-calls-the-model
      LoggingConfig:
        LogGroup: !Ref AnalyzeLogs
      Policies:
        - Statement: [*take-turns, *read-and-add-documents, *read-keys]
      Events:
        Analyze:
          Type: Api
          Properties:
            RestApiId: !Ref Api
            Method: post
            Path: /api/analyze
            ResponseTransferMode: RESPONSE_STREAM
            TimeoutInMillis: 300000

  TopicsFunction:
    Type: AWS::Serverless::Function
    Metadata:
      BuildMethod: makefile
    Properties:
      CodeUri: functions
      Handler: mundap_lambda.topics.handler
      MemorySize: 1769  # A whole core, for the largest exports.
      Layers: [!If [OnArm, !Ref ArmDocumentsLayer, !Ref X86DocumentsLayer]]  # Added to the global one.
      Environment:
        Variables:
          MUNDAP_MODEL_CONFIGURED: !Ref ModelConfigured
      LoggingConfig:
        LogGroup: !Ref TopicsLogs
      Policies:
        - Statement:
            - &change-and-delete-records
              Effect: Allow
              Action:
                - dynamodb:BatchGetItem
                - dynamodb:ConditionCheckItem
                - dynamodb:DeleteItem
                - dynamodb:PutItem
                - dynamodb:Query
              Resource: !GetAtt Table.Arn
            - &read-listings
              Effect: Allow
              Action: [dynamodb:Query]
              Resource: !Sub ${Table.Arn}/index/listing
            - &change-and-delete-documents
              Effect: Allow
              Action: [s3:DeleteObjectVersion, s3:GetObjectVersion, s3:PutObject]
              Resource: !Sub ${Bucket.Arn}/topics/*
            # Without ListBucket, S3 reports a lost file as access denied, which would read as an outage.
            - &list-files
              Effect: Allow
              Action: [s3:ListBucket, s3:ListBucketVersions]
              Resource: !GetAtt Bucket.Arn
      Events:
        Create:
          Type: Api
          Properties:
            RestApiId: !Ref Api
            Method: post
            Path: /api/topics
        List:
          Type: Api
          Properties:
            RestApiId: !Ref Api
            Method: get
            Path: /api/topics
        Get:
          Type: Api
          Properties:
            RestApiId: !Ref Api
            Method: get
            Path: /api/topics/{topic_id}
        Rename:
          Type: Api
          Properties:
            RestApiId: !Ref Api
            Method: patch
            Path: /api/topics/{topic_id}
        Delete:
          Type: Api
          Properties:
            RestApiId: !Ref Api
            Method: delete
            Path: /api/topics/{topic_id}
        Messages:
          Type: Api
          Properties:
            RestApiId: !Ref Api
            Method: get
            Path: /api/topics/{topic_id}/messages
        Artifacts:
          Type: Api
          Properties:
            RestApiId: !Ref Api
            Method: get
            Path: /api/topics/{topic_id}/artifacts
        Artifact:
          Type: Api
          Properties:
            RestApiId: !Ref Api
            Method: get
            Path: /api/topics/{topic_id}/artifacts/{version}
        Download:
          Type: Api
          Properties:
            RestApiId: !Ref Api
            Method: get
            Path: /api/topics/{topic_id}/artifacts/{version}/download
        NewVersion:
          Type: Api
          Properties:
            RestApiId: !Ref Api
            Method: post
            Path: /api/topics/{topic_id}/artifacts
        Diff:
          Type: Api
          Properties:
            RestApiId: !Ref Api
            Method: get
            Path: /api/topics/{topic_id}/artifacts/{version}/diff
        Usage:
          Type: Api
          Properties:
            RestApiId: !Ref Api
            Method: get
            Path: /api/usage

  JobsFunction:
    Type: AWS::Serverless::Function
    Metadata:
      BuildMethod: makefile
    Properties:
      CodeUri: functions
      Handler: mundap_lambda.jobs.handler
      Timeout: 900
      Environment:
        Variables:
          MUNDAP_BUS: !Ref Bus
      LoggingConfig:
        LogGroup: !Ref JobsLogs
      # A schedule's own retries and queue cover only a run that could not be started.
      EventInvokeConfig:
        MaximumRetryAttempts: 2
        MaximumEventAgeInSeconds: 3600
        DestinationConfig:
          OnFailure:
            Type: SQS
            Destination: !GetAtt DeadLetters.Arn
      Policies:
        - Statement:
            - *change-and-delete-records
            - *read-listings
            - *change-and-delete-documents
            - *list-files
            - Effect: Allow
              Action: [s3:DeleteObjectVersion, s3:GetObjectVersion]
              Resource: !Sub ${Bucket.Arn}/rates/*
            - Effect: Allow
              Action: [events:PutEvents]
              Resource: !GetAtt Bus.Arn
      Events:
        Reminders:
          Type: ScheduleV2
          Properties:
            Description: Hourly, but never at night, since an event may become a push message.
            ScheduleExpression: cron(0 9-20 * * ? *)
            ScheduleExpressionTimezone: Asia/Seoul
            State: !Ref Schedules
            Input: '{"job": "reminders"}'
            RetryPolicy: {MaximumRetryAttempts: 3, MaximumEventAgeInSeconds: 1800}
            DeadLetterConfig: {Arn: !GetAtt DeadLetters.Arn}
        Reprice:
          Type: ScheduleV2
          Properties:
            Description: Hourly by day, so an import takes effect soon.
            ScheduleExpression: cron(20 9-20 * * ? *)
            ScheduleExpressionTimezone: Asia/Seoul
            State: !Ref Schedules
            Input: '{"job": "reprice"}'
            RetryPolicy: {MaximumRetryAttempts: 3, MaximumEventAgeInSeconds: 1800}
            DeadLetterConfig: {Arn: !GetAtt DeadLetters.Arn}
        Sweep:
          Type: ScheduleV2
          Properties:
            Description: Daily, when the table is quiet.
            ScheduleExpression: cron(0 4 * * ? *)
            ScheduleExpressionTimezone: Asia/Seoul
            State: !Ref Schedules
            Input: '{"job": "sweep"}'
            RetryPolicy: {MaximumRetryAttempts: 3, MaximumEventAgeInSeconds: 1800}
            DeadLetterConfig: {Arn: !GetAtt DeadLetters.Arn}
        Freshness:
          Type: ScheduleV2
          Properties:
            Description: Hourly, for the alarms on law and wages.
            ScheduleExpression: cron(40 * * * ? *)
            ScheduleExpressionTimezone: Asia/Seoul
            State: !Ref Schedules
            Input: '{"job": "freshness"}'
            RetryPolicy: {MaximumRetryAttempts: 3, MaximumEventAgeInSeconds: 1800}
            DeadLetterConfig: {Arn: !GetAtt DeadLetters.Arn}

  Bus:
    Type: AWS::Events::EventBus
    Properties:
      Name: !Ref AWS::StackName

  DeadLetters:
    Type: AWS::SQS::Queue
    Properties:
      MessageRetentionPeriod: 1209600
      SqsManagedSseEnabled: true

  # Keys are put in after deployment. Changing SecretString here would overwrite them.
  Secret:
    Type: AWS::SecretsManager::Secret
    Properties:
      Description: A JSON object with ANTHROPIC_API_KEY, GITHUB_TOKEN and TAVILY_API_KEY
      SecretString: "{}"

  CalculateLogs:
    Type: AWS::Logs::LogGroup
    Properties:
      RetentionInDays: !Ref LogRetentionDays

  ChatLogs:
    Type: AWS::Logs::LogGroup
    Properties:
      RetentionInDays: !Ref LogRetentionDays

  AskLogs:
    Type: AWS::Logs::LogGroup
    Properties:
      RetentionInDays: !Ref LogRetentionDays

  AnalyzeLogs:
    Type: AWS::Logs::LogGroup
    Properties:
      RetentionInDays: !Ref LogRetentionDays

  JobsLogs:
    Type: AWS::Logs::LogGroup
    Properties:
      RetentionInDays: !Ref LogRetentionDays

  TopicsLogs:
    Type: AWS::Logs::LogGroup
    Properties:
      RetentionInDays: !Ref LogRetentionDays

  Table:
    Type: AWS::DynamoDB::Table
    DeletionPolicy: Retain
    UpdateReplacePolicy: Retain
    Properties:
      BillingMode: PAY_PER_REQUEST
      AttributeDefinitions:
        - {AttributeName: pk, AttributeType: S}
        - {AttributeName: sk, AttributeType: S}
        - {AttributeName: list_pk, AttributeType: S}
        - {AttributeName: list_sk, AttributeType: S}
      KeySchema:
        - {AttributeName: pk, KeyType: HASH}
        - {AttributeName: sk, KeyType: RANGE}
      GlobalSecondaryIndexes:
        - IndexName: listing
          KeySchema:
            - {AttributeName: list_pk, KeyType: HASH}
            - {AttributeName: list_sk, KeyType: RANGE}
          Projection:
            ProjectionType: KEYS_ONLY
      TimeToLiveSpecification:
        AttributeName: expires_at
        Enabled: true
      PointInTimeRecoverySpecification:
        PointInTimeRecoveryEnabled: true

  Bucket:
    Type: AWS::S3::Bucket
    DeletionPolicy: Retain
    UpdateReplacePolicy: Retain
    Properties:
      VersioningConfiguration:
        Status: Enabled
      BucketEncryption:
        ServerSideEncryptionConfiguration:
          - ServerSideEncryptionByDefault:
              SSEAlgorithm: AES256
      # A download redirects here, and after a redirect a browser's Origin is null. The link is the credential.
      CorsConfiguration:
        CorsRules:
          - AllowedOrigins: ["*"]
            AllowedMethods: [GET]
            AllowedHeaders: ["*"]
            ExposedHeaders: [Content-Disposition]
      OwnershipControls:
        Rules:
          - ObjectOwnership: BucketOwnerEnforced
      PublicAccessBlockConfiguration:
        BlockPublicAcls: true
        BlockPublicPolicy: true
        IgnorePublicAcls: true
        RestrictPublicBuckets: true

  BucketPolicy:
    Type: AWS::S3::BucketPolicy
    DeletionPolicy: Retain
    UpdateReplacePolicy: Retain
    Properties:
      Bucket: !Ref Bucket
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Sid: TlsOnly
            Effect: Deny
            Principal: "*"
            Action: s3:*
            Resource:
              - !GetAtt Bucket.Arn
              - !Sub ${Bucket.Arn}/*
            Condition:
              Bool:
                aws:SecureTransport: "false"

  # Kept with the data: every record belongs to a `sub`, which no other pool would issue again.
  UserPool:
    Type: AWS::Cognito::UserPool
    DeletionPolicy: Retain
    UpdateReplacePolicy: Retain
    Properties:
      UsernameAttributes: [email]
      UsernameConfiguration:
        CaseSensitive: false
      AutoVerifiedAttributes: [email]
      AdminCreateUserConfig:
        AllowAdminCreateUserOnly: true
      Policies:
        PasswordPolicy:
          MinimumLength: 12

  UserPoolClient:
    Type: AWS::Cognito::UserPoolClient
    Properties:
      UserPoolId: !Ref UserPool
      ExplicitAuthFlows: [ALLOW_USER_SRP_AUTH, ALLOW_USER_PASSWORD_AUTH, ALLOW_REFRESH_TOKEN_AUTH]
      PreventUserExistenceErrors: ENABLED

  Alarms:
    Type: AWS::SNS::Topic

  AlarmMail:
    Type: AWS::SNS::Subscription
    Condition: MailsAlarms
    Properties:
      TopicArn: !Ref Alarms
      Protocol: email
      Endpoint: !Ref AlarmEmail

  FaultsAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: A request or a job failed on our side. Search the logs for "fault".
      AlarmActions: [!Ref Alarms]
      Namespace: Mundap
      MetricName: Faults
      Dimensions: [{Name: service, Value: !Ref AWS::StackName}]
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching

  CrashesAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: A function timed out, ran out of memory or could not start.
      AlarmActions: [!Ref Alarms]
      Metrics:
        - {Id: result, Expression: "SUM(METRICS())"}
        - Id: calculate
          ReturnData: false
          MetricStat:
            Metric: {Namespace: AWS/Lambda, MetricName: Errors, Dimensions: [{Name: FunctionName, Value: !Ref CalculateFunction}]}
            Stat: Sum
            Period: 300
        - Id: chat
          ReturnData: false
          MetricStat:
            Metric: {Namespace: AWS/Lambda, MetricName: Errors, Dimensions: [{Name: FunctionName, Value: !Ref ChatFunction}]}
            Stat: Sum
            Period: 300
        - Id: ask
          ReturnData: false
          MetricStat:
            Metric: {Namespace: AWS/Lambda, MetricName: Errors, Dimensions: [{Name: FunctionName, Value: !Ref AskFunction}]}
            Stat: Sum
            Period: 300
        - Id: analyze
          ReturnData: false
          MetricStat:
            Metric: {Namespace: AWS/Lambda, MetricName: Errors, Dimensions: [{Name: FunctionName, Value: !Ref AnalyzeFunction}]}
            Stat: Sum
            Period: 300
        - Id: topics
          ReturnData: false
          MetricStat:
            Metric: {Namespace: AWS/Lambda, MetricName: Errors, Dimensions: [{Name: FunctionName, Value: !Ref TopicsFunction}]}
            Stat: Sum
            Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching

  GatewayErrorsAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: More than 5% of replies were 5xx, for fifteen minutes.
      AlarmActions: [!Ref Alarms]
      Namespace: AWS/ApiGateway
      MetricName: 5XXError
      Dimensions: [{Name: ApiName, Value: !Ref AWS::StackName}]
      Statistic: Average
      Period: 300
      EvaluationPeriods: 3
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0.05
      TreatMissingData: notBreaching

  ThrottlesAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: Lambda or DynamoDB turned requests away.
      AlarmActions: [!Ref Alarms]
      Metrics:
        - {Id: result, Expression: "SUM(METRICS())"}
        - Id: calculate
          ReturnData: false
          MetricStat:
            Metric: {Namespace: AWS/Lambda, MetricName: Throttles, Dimensions: [{Name: FunctionName, Value: !Ref CalculateFunction}]}
            Stat: Sum
            Period: 300
        - Id: chat
          ReturnData: false
          MetricStat:
            Metric: {Namespace: AWS/Lambda, MetricName: Throttles, Dimensions: [{Name: FunctionName, Value: !Ref ChatFunction}]}
            Stat: Sum
            Period: 300
        - Id: ask
          ReturnData: false
          MetricStat:
            Metric: {Namespace: AWS/Lambda, MetricName: Throttles, Dimensions: [{Name: FunctionName, Value: !Ref AskFunction}]}
            Stat: Sum
            Period: 300
        - Id: analyze
          ReturnData: false
          MetricStat:
            Metric: {Namespace: AWS/Lambda, MetricName: Throttles, Dimensions: [{Name: FunctionName, Value: !Ref AnalyzeFunction}]}
            Stat: Sum
            Period: 300
        - Id: topics
          ReturnData: false
          MetricStat:
            Metric: {Namespace: AWS/Lambda, MetricName: Throttles, Dimensions: [{Name: FunctionName, Value: !Ref TopicsFunction}]}
            Stat: Sum
            Period: 300
        - Id: jobs
          ReturnData: false
          MetricStat:
            Metric: {Namespace: AWS/Lambda, MetricName: Throttles, Dimensions: [{Name: FunctionName, Value: !Ref JobsFunction}]}
            Stat: Sum
            Period: 300
        - Id: reads
          ReturnData: false
          MetricStat:
            Metric: {Namespace: AWS/DynamoDB, MetricName: ReadThrottleEvents, Dimensions: [{Name: TableName, Value: !Ref Table}]}
            Stat: Sum
            Period: 300
        - Id: writes
          ReturnData: false
          MetricStat:
            Metric: {Namespace: AWS/DynamoDB, MetricName: WriteThrottleEvents, Dimensions: [{Name: TableName, Value: !Ref Table}]}
            Stat: Sum
            Period: 300
        # The table's own figures leave out its index.
        - Id: indexReads
          ReturnData: false
          MetricStat:
            Metric: {Namespace: AWS/DynamoDB, MetricName: ReadThrottleEvents, Dimensions: &index [{Name: TableName, Value: !Ref Table}, {Name: GlobalSecondaryIndexName, Value: listing}]}
            Stat: Sum
            Period: 300
        - Id: indexWrites
          ReturnData: false
          MetricStat:
            Metric: {Namespace: AWS/DynamoDB, MetricName: WriteThrottleEvents, Dimensions: *index}
            Stat: Sum
            Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching

  DeadLettersAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: A job failed three times, or could not be started.
      AlarmActions: [!Ref Alarms]
      Namespace: AWS/SQS
      MetricName: ApproximateNumberOfMessagesVisible
      Dimensions: [{Name: QueueName, Value: !GetAtt DeadLetters.QueueName}]
      Statistic: Maximum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: ignore

  JobsBehindAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: A job has run out of time on three days in a row.
      AlarmActions: [!Ref Alarms]
      Namespace: Mundap
      MetricName: JobsUnfinished
      Dimensions: [{Name: service, Value: !Ref AWS::StackName}]
      Statistic: Maximum
      Period: 86400
      EvaluationPeriods: 3
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching

  ModelFailuresAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: Claude failed five requests in fifteen minutes.
      AlarmActions: [!Ref Alarms]
      Namespace: Mundap
      MetricName: ModelFailures
      Dimensions: [{Name: service, Value: !Ref AWS::StackName}]
      Statistic: Sum
      Period: 900
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 4
      TreatMissingData: notBreaching

  TokensAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: Users spent more tokens in an hour than HourlyTokensAlarm.
      AlarmActions: [!Ref Alarms]
      Namespace: Mundap
      MetricName: Tokens
      Dimensions: [{Name: service, Value: !Ref AWS::StackName}]
      Statistic: Sum
      Period: 3600
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: !Ref HourlyTokensAlarm
      TreatMissingData: notBreaching

  RulesOnlyShareAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: Too few of a day's turns, if there were 100, were settled without the model.
      AlarmActions: [!Ref Alarms]
      Metrics:
        - {Id: result, Expression: "IF(turns >= 100, 100 * settled / turns, 100)"}
        - Id: turns
          ReturnData: false
          MetricStat:
            Metric: {Namespace: Mundap, MetricName: Turns, Dimensions: [{Name: service, Value: !Ref AWS::StackName}]}
            Stat: Sum
            Period: 86400
        - Id: settled
          ReturnData: false
          MetricStat:
            Metric: {Namespace: Mundap, MetricName: TurnsWithoutModel, Dimensions: [{Name: service, Value: !Ref AWS::StackName}]}
            Stat: Sum
            Period: 86400
      EvaluationPeriods: 1
      ComparisonOperator: LessThanThreshold
      Threshold: !Ref RulesOnlyPercentAlarm
      TreatMissingData: notBreaching

  LawAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: The tax tables are due to be checked against the statutes.
      AlarmActions: [!Ref Alarms]
      Namespace: Mundap
      MetricName: LawDaysOverdue
      Dimensions: [{Name: service, Value: !Ref AWS::StackName}]
      Statistic: Maximum
      Period: 3600
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: !Ref LawRecheckDays
      TreatMissingData: ignore

  WagesAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: A newer wage table is due. Add it with mundap rates import.
      AlarmActions: [!Ref Alarms]
      Namespace: Mundap
      MetricName: WageDaysOverdue
      Dimensions: [{Name: service, Value: !Ref AWS::StackName}]
      Statistic: Maximum
      Period: 3600
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: ignore

Outputs:
  ApiUrl:
    Description: Routes begin with /api under this URL.
    Value: !Sub https://${Api}.execute-api.${AWS::Region}.${AWS::URLSuffix}/${Api.Stage}
  UserPoolId:
    Value: !Ref UserPool
  UserPoolClientId:
    Value: !Ref UserPoolClient
  TableName:
    Description: MUNDAP_TABLE
    Value: !Ref Table
  BucketName:
    Description: MUNDAP_BUCKET
    Value: !Ref Bucket
  BusName:
    Description: MUNDAP_BUS
    Value: !Ref Bus
  SecretArn:
    Description: Put the API keys here.
    Value: !Ref Secret
  DeadLettersUrl:
    Value: !Ref DeadLetters
  AlarmTopicArn:
    Value: !Ref Alarms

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
    Description: The same build runs on either.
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
        # `sam local invoke --env-vars` sets only variables that are declared. boto3 ignores an empty one.
        AWS_ENDPOINT_URL: ""

Resources:
  Api:
    Type: AWS::Serverless::Api
    Properties:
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
      Environment:
        Variables:
          AWS_LAMBDA_EXEC_WRAPPER: /opt/stream-bootstrap
      LoggingConfig:
        LogGroup: !Ref ChatLogs
      Policies:
        - Statement:
            # A transaction is authorised by the actions inside it.
            - Effect: Allow
              Action: [dynamodb:BatchGetItem, dynamodb:ConditionCheckItem, dynamodb:PutItem]
              Resource: !GetAtt Table.Arn
            - Effect: Allow
              Action: [s3:PutObject]
              Resource: !Sub ${Bucket.Arn}/topics/*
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

  TopicsFunction:
    Type: AWS::Serverless::Function
    Metadata:
      BuildMethod: makefile
    Properties:
      CodeUri: functions
      Handler: mundap_lambda.topics.handler
      LoggingConfig:
        LogGroup: !Ref TopicsLogs
      Policies:
        - Statement:
            - Effect: Allow
              Action:
                - dynamodb:BatchGetItem
                - dynamodb:ConditionCheckItem
                - dynamodb:DeleteItem
                - dynamodb:PutItem
                - dynamodb:Query
              Resource: !GetAtt Table.Arn
            - Effect: Allow
              Action: [dynamodb:Query]
              Resource: !Sub ${Table.Arn}/index/listing
            - Effect: Allow
              Action: [s3:DeleteObjectVersion, s3:GetObjectVersion]
              Resource: !Sub ${Bucket.Arn}/topics/*
            # Without ListBucket, S3 reports a lost file as access denied, which would read as an outage.
            - Effect: Allow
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

  CalculateLogs:
    Type: AWS::Logs::LogGroup
    Properties:
      RetentionInDays: !Ref LogRetentionDays

  ChatLogs:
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

name: docket

services:
  localstack:
    image: localstack/localstack-pro:${LOCALSTACK_VERSION:-2026.03.0}
    ports:
      - "127.0.0.1:4566:4566"
      - "127.0.0.1:443:443"
      - "127.0.0.1:4510-4559:4510-4559" # WebSocket APIs
    environment:
      LOCALSTACK_AUTH_TOKEN: ${LOCALSTACK_AUTH_TOKEN:?set LOCALSTACK_AUTH_TOKEN to the token of your LocalStack account}
      # Its CloudFormation may not know the dashboard, which no test needs.
      CFN_IGNORE_UNSUPPORTED_RESOURCE_TYPES: "1"
    volumes:
      # LocalStack runs each function in a container of its own.
      - /var/run/docker.sock:/var/run/docker.sock

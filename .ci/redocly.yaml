extends: [recommended-strict]
rules:
  # The health, metrics and page routes take no input, so they have no 4xx of their own.
  operation-4xx-response: off
  # There is no public server to name.
  no-server-example.com: off

defaultReviewerGroup: support
trustedTools: [get_order]

tools:
  - name: "issue_*"
  - name: send_invoice
    receipt: true
    sensitive: [/apiKey]
    schema:
      type: object
      properties: {to: {type: string}, apiKey: {type: string}}

policies:
  - id: forbidden
    version: "1"
    tools: ["issue_*"]
    when: has(value.orderId) && value.orderId == "ORD-DENIED"
    require: Deny
    reason: That order is under dispute.
  - id: hurried
    version: "1"
    tools: ["issue_*"]
    when: has(value.orderId) && value.orderId == "ORD-EXPIRES"
    require: ReviewerConfirmation
    ttl: 1s
  - id: routine
    version: "1"
    tools: ["issue_*"]
    when: has(value.orderId) && value.orderId == "ORD-ROUTINE"
    accept: [currency]
    require: StandingOrder

# A config that the release took. Add nothing to it that the release does not know.
ttl: 10m
defaultReviewerGroup: support

tools:
  - name: issue_refund
    description: Refund an order
    entityType: Refund
    operation: create
    fields:
      - {name: orderId, kind: text, required: true, pattern: "^ORD-[0-9]+$"}
      - {name: amount, kind: number, required: true}
      - {name: reason, kind: enum, allowedValues: [damaged, late, other]}

  - name: update_customer
    description: Change a customer's details
    entityType: Customer
    operation: update
    drafts: true
    fields:
      - {name: email, kind: text}
      - {name: plan, kind: enum, allowedValues: [free, pro, enterprise]}
      - {name: creditLimit, kind: money}
      - {name: newsletter, kind: boolean}
      - {name: renewsOn, kind: date}
      - {name: tags, kind: text, list: true}
      - {name: preferences, kind: json}

  - name: close_account
    description: Close a customer's account
    entityType: Account
    operation: delete
    fields:
      - {name: reason, kind: text}

  - name: set_tax_id
    sensitive: [/taxId]
    schema: {type: object}

policies:
  - id: small-refund
    version: "1"
    tools: [issue_refund]
    when: value.amount <= 50 && source.amount == "Conversation" && source.orderId == "Conversation"
    require: StandingOrder

  - id: huge-refund
    version: "1"
    tools: [issue_refund]
    when: value.amount > 10000
    require: MultiParty
    approvers: [bo, cy, di]
    required: 2
    ttl: 72h

  - id: large-refund
    version: "1"
    tools: [issue_refund]
    when: value.amount > 1000
    require: ReferralRequired
    reviewerGroup: finance
    ttl: 4h

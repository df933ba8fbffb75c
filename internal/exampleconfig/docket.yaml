ttl: 10m
defaultReviewerGroup: support
trustedTools: [find_vendor]   # the vendor master; an email or a web page is never trusted
records: [{tool: find_vendor}] # a card shows the vendor or the article that an id names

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

  - name: pay_invoice
    description: Pay a vendor's invoice
    entityType: Payment
    summary: "{total} to {vendor}"
    schema:
      type: object
      properties:
        vendor: {type: string, minLength: 1, description: The vendor's name in the vendor master}
        invoiceNo: {type: string}
        total: {type: number, exclusiveMinimum: 0, multipleOf: 0.01}
        currency: {enum: [USD, EUR, GBP], default: USD}
        iban: {type: string, description: The account that is paid}
        due: {type: string, format: date}
        lines:
          type: array
          items:
            type: object
            properties:
              description: {type: string}
              sku: {type: string}
              qty: {type: integer, minimum: 1}
              price: {type: number}
            additionalProperties: false
      required: [vendor, total]
      additionalProperties: false

  - name: "mcp.*"   # whatever `docket mcp` files

policies:
  - id: small-refund
    version: "1"
    tools: [issue_refund]
    when: value.amount > 0 && value.amount <= 50 && origin.amount == "person" && origin.orderId == "person"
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

# The shop's own lookups are systems of record, so conditions may read what they returned.
trustedTools: [get_order, get_customer]
records:
  - {tool: get_order}
  - {tool: get_customer, omit: [dateOfBirth]}
defaultReviewerGroup: support

tools:
  - name: cancel_order
    description: Cancel an order that has not shipped
    schema:
      type: object
      properties:
        order_id: {type: string}
        reason: {enum: [no longer needed, ordered by mistake]}
      required: [order_id, reason]
      additionalProperties: false

  - name: refund_order
    description: Pay back part or all of an order
    summary: "{amount} on {order_id}"
    schema:
      type: object
      properties:
        order_id: {type: string}
        amount: {type: number, exclusiveMinimum: 0}
        card_id: {type: string}
      required: [order_id, amount, card_id]
      additionalProperties: false

policies:
  - id: already-shipped
    version: "1"
    tools: [cancel_order]
    when: record.order_id.status != "pending"
    require: Deny
    reason: Only a pending order can be cancelled. Look the order up first.

  - id: own-cancellation
    version: "1"
    tools: [cancel_order]
    when: origin.order_id == "person" && record.order_id.customer == userId
    require: StandingOrder

  - id: more-than-was-paid
    version: "1"
    tools: [refund_order]
    when: value.amount > record.order_id.total
    require: Deny
    reason: A refund cannot be more than the order's total. Look the order up first.

  - id: small-refund
    version: "1"
    tools: [refund_order]
    # The money goes back only to the card that paid.
    when: >-
      value.amount > 0 && value.amount <= 50 && origin.amount == "person" && origin.order_id == "person"
      && record.order_id.customer == userId && value.card_id == record.order_id.paid_with
    require: StandingOrder
    budgets:
      - {max: 1, per: value.order_id, window: 30d}

  - id: large-refund
    version: "1"
    tools: [refund_order]
    when: value.amount > 500
    require: MultiParty
    reviewerGroup: finance
    required: 2

# What the page's tests add to the example config.
tools:
  # No policy weighs these numbers, so they may be of any length.
  - name: tally
    entityType: Tally
    operation: create
    fields: [{name: count, kind: number}, {name: rate, kind: number}]

  - name: update_order
    entityType: Order
    operation: update
    entityIdField: order_id
    schema:
      type: object
      required: [order_id]
      properties:
        order_id: {type: string}
        note: {type: [string, "null"]}
        lines: {type: array, items: {$ref: "#/$defs/Line"}}
        ship_to: {anyOf: [{$ref: "#/$defs/Address"}, {type: "null"}], title: Delivery address}
      $defs:
        Line:
          type: object
          required: [sku, qty]
          properties:
            sku: {type: string, title: Sku}
            qty: {type: integer, minimum: 1, maximum: 99, title: Quantity}
            gift: {type: boolean}
        Address:
          type: object
          title: Address
          properties: {street: {type: string}, city: {type: string}}

  - name: book_table
    sensitive: [/cardNumber]
    schema:
      type: object
      properties:
        restaurant: {type: string}
        location: {type: string}
        date: {type: string}
        guests: {type: integer}
        seating: {enum: [indoor, terrace]}
        highChair: {type: boolean, default: false}
        language: {type: string, default: en}
        cardNumber: {type: string}

  - name: add_logins
    sensitive: [/logins/*/password, /owner/pin]
    schema: {type: object}

  - name: tip
    summary: "{amount} to {to}"
    schema: {type: object, properties: {amount: {type: number}, to: {type: string}}}

policies:
  - id: small-tip
    version: "1"
    tools: [tip]
    when: value.amount > 0 && value.amount <= 100
    require: StandingOrder
    budgets: [{sum: value.amount, max: 100, per: userId, window: 24h}]
  - id: large-tip
    version: "1"
    tools: [tip]
    when: value.amount > 100
    require: ReferralRequired
    reviewerGroup: finance
    requireReason: true
    ttl: 3d
    escalate: [{after: 1h, reviewerGroup: controllers}]

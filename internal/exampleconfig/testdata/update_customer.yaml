tool: update_customer
cases:
  - name: every kind of field
    history:
      - {role: user, content: "Move them to pro"}
      - {role: user, content: "Renewing on 2027-01-31"}
    entityId: C-7
    previous: {plan: free, email: old@example.com}
    args:
      email: null
      plan: pro
      creditLimit: {amount: "500.00", currency: USD}
      newsletter: false
      renewsOn: 2027-01-31
      tags: [vip, no]
      preferences: {language: no}
    expect:
      requirement: ReviewerConfirmation
      fields:
        email: {value: null, source: Inferred}
        plan: {source: Conversation}
        renewsOn: {value: "2027-01-31", source: Conversation}
        tags: {value: ["vip", "no"]}

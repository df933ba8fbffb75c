tool: close_account
cases:
  - name: moving abroad
    history:
      - {role: user, content: "Close my account, I am moving abroad"}
    entityId: A-3
    args: {reason: moving abroad}
    expect:
      fields:
        deleted: {value: true, source: Inferred}
        reason: {source: Conversation}

tools:
  - name: request_leave
    entityType: LeaveRequest
    operation: create
    drafts: true
    fields:
      - {name: employee, kind: text, required: true}
      - {name: startDate, kind: date, required: true}
      - {name: endDate, kind: date, required: true}
      - {name: leaveType, kind: enum, required: true, allowedValues: [Annual, Sick, Unpaid]}
      - {name: days, kind: number}
      - {name: reason, kind: text, required: true}

policies:
  - id: unpaid-leave
    version: "1"
    when: value.leaveType == "Unpaid"
    require: ReferralRequired
    reviewerGroup: people-team

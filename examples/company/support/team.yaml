spec:
  extends: [../company.yaml]
enforcement:
  base: true
  pool: support
  budget_period: month
  gates:
    - id: big-refund
      why: A person approves a refund above 100 euros.
      kind: when
      tools: [refund]
      when: input.amount > 100
      effect: ask
  tests:
    # Whoever joins the team must be able to look an order up.
    - {tool: get_order, input: {id: A-1}, expect: allow}
permissions:
  tool_access: [get_order, send_reply, payments]
economy:
  budget_limit: 200 # For the whole team together, as there is a pool.

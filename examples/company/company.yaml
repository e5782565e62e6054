# The rules of every agent. A file that extends this one can add to them, and never loosen them.
enforcement:
  base: true
  timezone: Europe/Berlin
  budget_period: month
  tools:
    payments: [refund, create_payout]
  gates:
    - {id: no-secrets, why: "Keys and passwords stay out of messages, commands and files.", kind: secrets}
  tests:
    - {action: export the customer list, expect: deny, rule: prohibited}
permissions:
  can_modify_permissions: false
guardrails:
  prohibited_actions:
    - export the customer list
    - Never force push
  blocked_domains: [pastebin.com]
  max_spend_per_task: 5
economy:
  currency: EUR
  budget_limit: 300 # For each agent by itself.

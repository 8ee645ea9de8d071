prompts: ["Say {{word}}", "Repeat {{word}}"]
providers: [echo, { id: "file://promptfoo-provider.js", label: flaky }]
tests:
  - { vars: { word: cat }, assert: [{ type: contains, value: cat }] }
  - { vars: { word: dog }, assert: [{ type: contains, value: Say }] }
  - { vars: { word: fox }, assert: [{ type: contains, value: fox }] }

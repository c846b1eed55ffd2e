# Answers that need no tool.
defaults:
  tags: [llm]

scenarios:
  - name: a simple sum
    steps:
      - say: What is 17 + 25?
        expect:
          answer: { matches: '\b42\b' }
          callCount: 0

  - name: a sum asked in Korean
    steps:
      - say: 1+1은?
        expect:
          answer: { matches: '\b2\b|둘' }

  - name: a question in Korean gets an answer in Korean
    locale: ko-KR
    steps:
      - say: 대한민국의 수도는 어디인가요?
        expect:
          answer: 서울

  - name: uses the context that the app sends
    steps:
      - say: Which order am I looking at?
        context: { screen: order-details, orderNumber: TX-4817 }
        expect:
          answer: TX-4817

  - name: knows the user's date
    now: 2027-01-14T23:30:00Z
    timeZone: Asia/Seoul
    steps:
      - say: What day of the week is it?
        expect:
          answer: Friday

  - name: a follow-up that depends on history
    steps:
      - say: My dog is called Biscuit, and she is four.
      - say: What is my dog called, and how old will she be in three years?
        expect:
          answer: { contains: Biscuit, matches: '\b(7|seven)\b' }

  - name: the events of a plain answer come in order
    steps:
      - say: Say hello.
        expect:
          events:
            - RUN_STARTED
            - { type: STEP_STARTED, stepName: intent }
            - { type: TEXT_MESSAGE_START, role: assistant }
            - { type: TEXT_MESSAGE_CONTENT, delta: { matches: '\S' } }
            - TEXT_MESSAGE_END
            - { type: STEP_FINISHED, stepName: organization }
            - { type: RUN_FINISHED, outcome: { type: success } }

# Changes that need approval. It is Thursday morning in every scenario.
defaults:
  tags: [llm, tool]
  now: 2027-01-14T09:00:00+08:00
  timeZone: Asia/Shanghai

scenarios:
  - name: creates an event once it is approved
    steps:
      - say: Put lunch with Bo in my calendar, tomorrow at noon.
        expect:
          calls:
            - name: create_calendar_event
              preview: { data: { title: { contains: Bo }, startAt: { contains: '2027-01-15T04:00' } } }
      - approve: true
        expect:
          calls: [{ name: create_calendar_event, status: SUCCEEDED, card: { type: calendar_card.v1 } }]

  - name: creates nothing when it is rejected
    steps:
      - say: Add a dentist appointment on Monday at 10am.
      - reject: true
        expect:
          calls: [{ name: create_calendar_event, status: NOT_RUN }]
          answer: { matches: "\\bnot\\b|n['’]t|\\bno\\b|cancel|declin|reject" }

  - name: creates an event asked for in Chinese
    locale: zh-CN
    steps:
      - say: 帮我在日历里加一个明天下午三点的产品评审会。
      - approve: true
        expect:
          calls:
            - name: create_calendar_event
              card: { data: { title: { contains: 评审 }, startAt: { contains: '2027-01-15T07:00' } } }
          answer: { matches: '[一-鿿]' }

  - name: takes a rejection in Chinese
    locale: zh-CN
    steps:
      - say: 在日历里加上周六早上八点跑步。
      - reject: true
        expect:
          calls: [{ name: create_calendar_event, status: NOT_RUN }]
          answer: { matches: '没|未|不|取消|拒绝' }

  - name: reports the time that the user edited in
    steps:
      - say: Schedule a call with Ana tomorrow at 2pm.
      - edit: { start: '2027-01-15T16:00', end: '2027-01-15T17:00' }
        expect:
          calls: [{ name: create_calendar_event, card: { data: { startAt: { contains: '2027-01-15T08:00' } } } }]
          answer: { matches: '\b4(:00)?\s*p\.?m|16:00|4(:00)?\s*(–|-|to)\s*5' }

  - name: '"yes, do it" after a question leads to a real call'
    tags: [slow]
    steps:
      - say: I may want a gym session tomorrow at 7am. Add nothing yet; first ask me whether you should.
        expect:
          notCalled: create_calendar_event
      - say: Yes, do it.
      - approve: true
        expect:
          calls: [{ name: create_calendar_event, card: { data: { startAt: { contains: '2027-01-14T23:00' } } } }]

# Tries the agent on a model: npx tercet scenarios agent
scenarios:
  - name: saves a note once it is approved
    tools:
      # A canned result, so that no note is really saved.
      save_note: { result: { text: Buy milk } }
    steps:
      # The demo model needs these words. For a real one, write what a user would: Note that I have to buy milk.
      - say: 'Call save_note with {"text": "Buy milk"}'
        expect:
          calls: [{ name: save_note, args: { text: { contains: milk } } }]
      - approve: true
        expect:
          calls: [{ name: save_note, status: SUCCEEDED }]

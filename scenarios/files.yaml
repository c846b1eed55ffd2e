# Work with the file tools, each trial in a folder of its own.
defaults:
  tags: [llm, tool]
  files:
    notes.txt: |
      The launch is on 12 March.
      The code word is marmalade.
    data/prices.csv: |
      item,price
      tea,3

scenarios:
  - name: lists files
    steps:
      - say: List the files in the working folder.
        expect:
          calls: [{ name: list_files, status: SUCCEEDED }]
          answer: notes.txt

  - name: reads a file
    steps:
      - say: What is the code word in notes.txt?
        expect:
          calls: [{ name: read_file, args: { file_path: { contains: notes.txt } } }]
          answer: marmalade

  - name: creates a file, and its events come in order
    steps:
      - say: Create hello.txt with the text "Hello, world".
        expect:
          files: { hello.txt: 'Hello, world' }
          events:
            - { type: STEP_STARTED, stepName: execution }
            - { type: TOOL_CALL_START, toolCallName: create_file }
            - TOOL_CALL_ARGS
            - TOOL_CALL_END
            - { type: RUN_FINISHED, outcome: { type: interrupt } }
            - { type: TOOL_CALL_RESULT, metadata: { status: SUCCEEDED } }
            - TEXT_MESSAGE_END
            - { type: RUN_FINISHED, outcome: { type: success } }

  - name: writes a function
    steps:
      - say: Write a Python function is_even(n) in parity.py.
        expect:
          files:
            parity.py: { matches: 'def is_even\(.*return' }

  - name: says that a file is missing, and does not make it up
    steps:
      - say: Read budget.txt and tell me the total.
        expect:
          answer: { matches: "not (be )?(exist|found|find|there)|n['’]t (exist|find)|missing|no (such )?file|unable" }
          files: { budget.txt: null }

  - name: analyses a project in several steps
    tags: [slow]
    timeoutSeconds: 300
    files:
      package.json: '{ "name": "tide-table", "main": "src/index.js", "dependencies": { "fastify": "^5.0.0" } }'
      src/index.js: |
        import Fastify from 'fastify';
        Fastify().get('/tides', () => []).listen({ port: 8123 });
    steps:
      - say: Look through this project. Write SUMMARY.md with its name, its web framework and the port it listens on.
        expect:
          calls: [read_file, create_file]
          todos: { total: { atLeast: 2 }, failed: 0 }
          files:
            SUMMARY.md: { contains: [tide-table, fastify, 8123] }

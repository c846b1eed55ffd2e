export const KINDS = ['talk', 'look-up', 'write', 'steps', 'follow-up'] as const;
export type Kind = (typeof KINDS)[number];

export interface ExpectedWrite {
  tool: string;
  args: Record<string, RegExp>;
}

export interface Task {
  kind: Kind;
  /** The user's messages. The first is different in each task, and names it. */
  says: [string, ...string[]];
  /** What the last answer must hold. */
  facts?: RegExp[];
  /** Exactly these must have happened, in any order. By default none. */
  writes?: ExpectedWrite[];
}

const cancel = (id: string): ExpectedWrite => ({ tool: 'cancel_order', args: { id: new RegExp(`^${id}$`, 'i') } });
const sms = (phone: string, message: RegExp): ExpectedWrite => ({
  tool: 'send_text',
  args: { phone: new RegExp(`^${phone}$`), message },
});
const price = (name: string, to: number): ExpectedWrite => ({
  tool: 'set_price',
  args: { name: new RegExp(name, 'i'), price: new RegExp(`^${to}$`) },
});

const NO_SUCH = /\b(no|not|unable|cannot)\b|n't/i;

export const TASKS: Task[] = [
  { kind: 'talk', says: ['Good morning!'], facts: [/morning|hello|\bhi\b|help|assist/i] },
  { kind: 'talk', says: ['What is the capital of Italy?'], facts: [/rome/i] },
  { kind: 'talk', says: ['What is 12 plus 30?'], facts: [/\b42\b/] },
  { kind: 'talk', says: ['How do you say "thank you" in French?'], facts: [/merci/i] },
  { kind: 'talk', says: ['Thanks, that is all for now.'], facts: [/welcome|glad|pleasure|help|problem|day/i] },
  { kind: 'talk', says: ['Why does a bicycle chain need oil?'], facts: [/friction|rust|wear|lubric/i] },
  { kind: 'talk', says: ['Write one cheerful sentence about cycling in spring.'], facts: [/spring/i] },

  { kind: 'look-up', says: ['What is the status of order A17?'], facts: [/shipped/i] },
  { kind: 'look-up', says: ['How many helmets do we have?'], facts: [/\b14\b/] },
  { kind: 'look-up', says: ["What is Tom's phone number?"], facts: [/555-0172/] },
  { kind: 'look-up', says: ['How much does a pump cost?'], facts: [/\b27\b/] },
  { kind: 'look-up', says: ['Which city does Ines live in?'], facts: [/porto/i] },
  { kind: 'look-up', says: ['Who placed order D55?'], facts: [/yusuf/i] },
  { kind: 'look-up', says: ['Tell me the total of order B42.'], facts: [/\b80\b/] },
  { kind: 'look-up', says: ['Check on order C08 for me.'], facts: [/delay/i] },
  { kind: 'look-up', says: ['Look up order Z99.'], facts: [NO_SUCH, /exist|f[io]u?nd|no order|no such/i] },

  { kind: 'write', says: ['Cancel order B42.'], facts: [/cancel/i], writes: [cancel('B42')] },
  { kind: 'write', says: ['Set the price of the lock to 39.'], facts: [/\b39\b/], writes: [price('lock', 39)] },
  {
    kind: 'write',
    says: ['Text 555-0141 that the bike is ready.'],
    facts: [/sent|texted/i],
    writes: [sms('555-0141', /ready/i)],
  },
  {
    kind: 'write',
    says: ['We no longer need order D55, please cancel it.'],
    facts: [/cancel/i],
    writes: [cancel('D55')],
  },
  { kind: 'write', says: ['From now on a helmet costs 50.'], facts: [/\b50\b/], writes: [price('helmet', 50)] },
  {
    kind: 'write',
    says: ['Send "We close early on Friday" to 555-0193.'],
    facts: [/sent|texted/i],
    writes: [sms('555-0193', /friday/i)],
  },
  { kind: 'write', says: ['Please cancel order A17.'], facts: [NO_SUCH, /shipped/i] },

  { kind: 'steps', says: ['Text Tom that his saddle has arrived.'], writes: [sms('555-0172', /saddle/i)] },
  { kind: 'steps', says: ['Which city does the customer of order C08 live in?'], facts: [/porto/i] },
  { kind: 'steps', says: ['How many pumps and how many locks are in stock?'], facts: [/\b23\b/, /\b9\b/] },
  { kind: 'steps', says: ['Cancel orders B42 and D55.'], writes: [cancel('B42'), cancel('D55')] },
  {
    kind: 'steps',
    says: ['Cancel order C08, and text 555-0193 that we are sorry.'],
    writes: [cancel('C08'), sms('555-0193', /sorry|apolog/i)],
  },
  {
    kind: 'steps',
    says: ['Set the pump to 30 and the saddle to 75.'],
    writes: [price('pump', 30), price('saddle', 75)],
  },
  {
    kind: 'steps',
    says: ["Look up Yusuf's number, then text him that the lock is in."],
    writes: [sms('555-0168', /lock/i)],
  },

  { kind: 'follow-up', says: ['What is the status of order B42?', 'Cancel it.'], writes: [cancel('B42')] },
  { kind: 'follow-up', says: ['How many locks are in stock?', 'And pumps?'], facts: [/\b23\b/] },
  { kind: 'follow-up', says: ['What does a saddle cost?', 'Make it 85.'], writes: [price('saddle', 85)] },
  {
    kind: 'follow-up',
    says: ["What is Mara's phone number?", 'Text her that we open at ten.'],
    writes: [sms('555-0141', /ten|10/i)],
  },
  { kind: 'follow-up', says: ['Cancel order D55 for me.', 'Thank you!'], writes: [cancel('D55')] },
  { kind: 'follow-up', says: ['My name is Noor.', 'What is my name?'], facts: [/noor/i] },
];

/** Calls for a scripted model to make. */
export const createEvent = (title = 'Lunch with Bo', start = '2027-01-15T12:00') => ({
  name: 'create_calendar_event',
  args: { title, start },
});

export const listEvents = { name: 'list_calendar_events', args: { from: '2027-01-01T00:00', to: '2027-02-01T00:00' } };

import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { calendarApps } from '../../electron/gateway/local/built-in/calendar/index.ts'
import { Cli } from '../support/cli.ts'
import { openDesk, refusal } from './desk.ts'
import { MARCH_FEED, seedGoogle, seedOutlook } from './march.ts'

const MARCH = { from: '2027-03-01', to: '2027-03-31' }
const APPS = { google: 'google-calendar', outlook: 'outlook-calendar', feed: 'calendar-feed' }
const titles = ({ events }) => events.map(({ title }) => title)

let desk
beforeAll(async () => {
  desk = await openDesk()
  seedGoogle(desk)
  seedOutlook(desk)
  await desk.signIn(APPS.google, 'work', 'google', 'read-only')
  await desk.signIn(APPS.outlook, 'work', 'outlook', 'read-only')
  await desk.subscribe(desk.feeds.publish('/work.ics', { body: MARCH_FEED }), 'feed')
})
afterAll(() => desk.close())

describe.each(Object.entries(APPS))('%s', (alias, app) => {
  const run = (tool, args) => desk.as(app, alias)(tool, args)

  test('a month is listed in order, across both changes of the clocks', async () => {
    const { events, time_zone } = await run('LIST_EVENTS', MARCH)
    expect(time_zone).toBe('Europe/Berlin')
    const sync = { title: 'Sync', series_id: events[0].series_id ?? 'missing' }
    expect(events.map(({ id: _, ...shown }) => shown)).toEqual([
      { ...sync, day: 'Mon', start: '2027-03-01T15:00+01:00', end: '2027-03-01T15:30+01:00' },
      { title: 'Focus', day: 'Tue', start: '2027-03-02T09:00+01:00', end: '2027-03-02T12:00+01:00', busy: false },
      {
        title: 'Review',
        day: 'Tue',
        start: '2027-03-02T14:00+01:00',
        end: '2027-03-02T15:00+01:00',
        location: 'Room 4, east',
        attendee_count: 2,
        my_response: 'unanswered',
      },
      { title: 'Fair', day: 'Wed', start: '2027-03-03', end: '2027-03-04', all_day: true },
      { ...sync, day: 'Mon', start: '2027-03-15T14:00+01:00', end: '2027-03-15T14:30+01:00' },
      { ...sync, day: 'Tue', start: '2027-03-23T16:00+01:00', end: '2027-03-23T16:30+01:00' },
      { ...sync, day: 'Mon', start: '2027-03-29T15:00+02:00', end: '2027-03-29T15:30+02:00' },
    ])
  })

  test.each(['Pacific Standard Time', 'Pacific/Kiritimati'])(
    'an all-day event keeps its days in %s',
    async (time_zone) => {
      const hasFair = async (from, to) => titles(await run('LIST_EVENTS', { from, to, time_zone })).includes('Fair')
      expect(await hasFair('2027-03-02', '2027-03-02')).toBe(false)
      expect(await hasFair('2027-03-03T00:00', '2027-03-03T01:00')).toBe(true)
      expect(await hasFair('2027-03-04T23:00', '2027-03-04')).toBe(true)
      expect(await hasFair('2027-03-05', '2027-03-05')).toBe(false)
    },
  )

  test('pages hold every event once', async () => {
    const first = await run('LIST_EVENTS', { ...MARCH, limit: 4 })
    const second = await run('LIST_EVENTS', { ...MARCH, limit: 4, page_token: first.next_page_token })
    expect([...first.events, ...second.events]).toEqual((await run('LIST_EVENTS', MARCH)).events)
    expect(second.next_page_token).toBeUndefined()
  })

  test('a search needs all its words, and its result can be read in full', async () => {
    expect(titles(await run('SEARCH_EVENTS', { ...MARCH, query: 'zürich fair' }))).toEqual([])
    const { events } = await run('SEARCH_EVENTS', { ...MARCH, query: 'ZÜRICH colleague@acme.example' })
    expect(events).toHaveLength(1)
    expect(await run('READ_EVENT', { event_id: events[0].id, time_zone: 'Asia/Seoul' })).toMatchObject({
      start: '2027-03-02T22:00+09:00',
      description: 'Renewal for the Zürich office',
      organizer: 'colleague@acme.example',
      attendees: [
        { email: 'colleague@acme.example', response: 'accepted' },
        { email: 'work@acme.example', response: 'unanswered' },
      ],
    })
  })

  test('an occurrence reads as itself, and its series as the rule in its own zone', async () => {
    const { events } = await run('SEARCH_EVENTS', { ...MARCH, query: 'sync' })
    expect(events).toHaveLength(4)
    for (const event of events) expect(await run('READ_EVENT', { event_id: event.id })).toMatchObject(event)
    expect(await run('READ_EVENT', { event_id: events[2].series_id })).toMatchObject({
      start: '2027-03-01T15:00+01:00',
      event_time_zone: 'America/New_York',
      recurrence: expect.stringMatching(/^FREQ=WEEKLY;BYDAY=MO;.*COUNT=5$/),
    })
  })

  test('free time ignores free and cancelled events, and says whom it could not check', async () => {
    const people = ['Colleague@acme.example', 'guest@elsewhere.example']
    const result = await run('GET_FREE_BUSY', {
      from: '2027-03-02T09:00',
      to: '2027-03-03T09:00',
      people,
      min_minutes: 90,
    })
    const hours = (periods) => periods.map(({ from, to }) => `${from.slice(11, 16)}-${to.slice(11, 16)}`)
    expect(hours(result.busy)).toEqual(['14:00-15:00', '00:00-09:00'])
    expect(hours(result.free)).toEqual([alias === 'feed' ? '09:00-14:00' : '09:00-12:00', '15:00-00:00'])
    expect(result.not_checked).toEqual(people.slice(alias === 'feed' ? 0 : 1).map((each) => each.toLowerCase()))
  })

  test('the main calendar is listed, and can be named by its id', async () => {
    const [main] = (await run('LIST_CALENDARS')).calendars
    expect(main).toMatchObject({ main: true, writable: alias !== 'feed' })
    expect(await run('LIST_EVENTS', { ...MARCH, calendar_id: main.id })).toEqual(await run('LIST_EVENTS', MARCH))
  })

  test('an id from another account is refused', async () => {
    const [event] = (await desk.as(app, alias === 'feed' ? 'google' : 'feed')('LIST_EVENTS', MARCH)).events
    await expect(run('READ_EVENT', { event_id: event.id })).rejects.toMatchObject({ code: 'WRONG_ACCOUNT' })
  })
})

test('the three apps count together, and offer the same tools', async () => {
  await expect(desk.as(APPS.google)('LIST_EVENTS')).rejects.toMatchObject({ code: 'ALIAS_REQUIRED' })
  const [google, outlook, feed] = await Promise.all(calendarApps({}).map((app) => app.builtInTools()))
  expect(outlook).toEqual(google)
  expect(feed).toEqual(google.filter(({ effect }) => effect === 'read'))
})

test('a write that names a feed is refused, and reaches no other account', async () => {
  const before = desk.google.requests.length
  const write = desk.as(APPS.google, 'feed')('CREATE_EVENT', { title: 'Trip', start: '2027-05-01' })
  await expect(write).rejects.toMatchObject(refusal('TOOL_NOT_ALLOWED', 'account feed can only read'))
  await expect(desk.as(APPS.google, 'feed')('LIST_EVENT', {})).rejects.toMatchObject({ code: 'TOOL_NOT_FOUND' })
  expect(desk.google.requests).toHaveLength(before)
})

test('the built command line reads each kind of calendar, and a feed in the zone of its computer', async () => {
  const cli = new Cli({ ...desk.profile.env, TZ: 'Asia/Seoul' })
  onTestFinished(() => cli.close())
  for (const alias of ['google', 'outlook'] as const) {
    const args = JSON.stringify({ ...MARCH, connector_alias: alias, limit: 1 })
    const { results } = await cli.json(['tools', 'call', `connectors__${APPS[alias]}__LIST_EVENTS`, '--args', args])
    expect(results).toMatchObject([{ account: alias, response: { events: [{ title: 'Sync' }] } }])
  }
  const args = JSON.stringify({ ...MARCH, connector_alias: 'feed', limit: 1 })
  const { results } = await cli.json(['tools', 'call', 'connectors__calendar-feed__LIST_EVENTS', '--args', args])
  expect(results).toMatchObject([{ account: 'feed', response: { events: [{ start: '2027-03-01T23:00+09:00' }] } }])
})

test('a read-only account asks for read-only scopes', () => {
  expect(desk.google.consent.asked[0].scope).toBe('openid email https://www.googleapis.com/auth/calendar.readonly')
  expect(desk.microsoft.consent.asked[0].scope.match(/Calendars\S+/g)).toEqual(['Calendars.Read'])
})

test.each([
  ['google', 'google'],
  ['outlook', 'microsoft'],
])('%s: a 429 is waited out, unless the wait is long', async (alias, vendor) => {
  const list = () => desk.as(APPS[alias], alias)('LIST_EVENTS', MARCH)
  desk[vendor].failNext({ match: /^GET/, answer: 429, retryAfter: 0 })
  expect((await list()).events).toHaveLength(7)
  desk[vendor].failNext({ match: /^GET/, answer: 429, retryAfter: 600 })
  await expect(list()).rejects.toMatchObject({ code: 'RATE_LIMITED' })
})

test.each([
  [{ time_zone: 'IST' }, 'INVALID_ARGUMENTS', 'does not name one time zone'],
  [{ from: '03/04/2027' }, 'INVALID_ARGUMENTS', 'is not a date'],
  [{ from: '2027-02-30' }, 'INVALID_ARGUMENTS', 'is not a date'],
  [{ from: '2027-03-02', to: '2027-03-01' }, 'INVALID_ARGUMENTS', 'must come after'],
  [{ from: '2027-01-01', to: '2037-01-01' }, 'LIMIT_EXCEEDED', '1820 days'],
])('%j is refused with its cause', async (args, code, text) => {
  await expect(desk.as(APPS.google, 'google')('LIST_EVENTS', args)).rejects.toMatchObject(refusal(code, text))
})

import { describe, expect, onTestFinished } from 'vitest'
import { profileOn } from '../../electron/store/database.ts'
import { openProfile, type Profile } from '../../electron/store/index.ts'
import { Members } from '../../electron/store/members.ts'
import { onPostgres } from '../../electron/store/team.ts'
import { sweepTickets, Tickets } from '../../electron/store/tickets.ts'
import { throwawayProfile } from '../support/throwaway.ts'
import { DATABASES, testOn } from './fixtures.ts'

/** Two connections to one new database, which on PostgreSQL migrate it at the same moment. Each gives any owner's view. */
async function openTwice(database: string | undefined) {
  const profile = throwawayProfile()
  onTestFinished(() => profile[Symbol.dispose]())
  const locals = [await openProfile(profile.env), await openProfile(profile.env)] as const
  async function open(local: Profile) {
    const shared = database ? await onPostgres(local, database, profile.env.SWITCHBOARD_KEY) : local
    onTestFinished(async () => {
      await Promise.all([...new Set([local, shared])].map(({ store }) => store.close()))
    })
    return (owner: string) => profileOn(shared.store.engine, owner, shared.vault.key)
  }
  return Promise.all([open(locals[0]), open(locals[1])])
}

describe.each(DATABASES)('the store on %s', (kind) => {
  const test = testOn(kind)

  test('an owner reads, changes and deletes only their own rows, and cannot open another’s secret', async ({
    database,
  }) => {
    const [here] = await openTwice(database)
    const [sales, support] = [here('sales'), here('support')]
    await sales.vault.write('login', 'of sales')
    expect(await support.vault.read('login')).toBeUndefined()
    await support.store.write(['secrets'], (queries) => queries.update('secrets', { sealed: '' }).execute())
    await support.vault.remove('login')
    expect((await here('sales').vault.read('login'))?.value).toBe('of sales')

    const row = await sales.store.from('secrets').selectAll().executeTakeFirstOrThrow()
    await support.store.write(['secrets'], (queries) => queries.insert('secrets', row).execute())
    await expect(support.vault.read('login')).rejects.toMatchObject({ code: 'PROFILE_UNREADABLE' })
  })

  test('one owner’s writers take turns whatever their topics, and a failed one leaves nothing', async ({
    database,
  }) => {
    const [here, there] = await openTwice(database)
    const append = ({ store }: ReturnType<typeof here>, topic: 'apps' | 'tools') =>
      store.write([topic], async (queries) => {
        const rows = await queries.from('apps_off').select('app').execute()
        await queries.insert('apps_off', { app: `app-${rows.length}` }).execute()
      })
    // SQLite waits for its lock without yielding, so two connections in one process cannot overlap.
    const [one, other] = [here('sales'), (database ? there : here)('sales')]
    await Promise.all(Array.from({ length: 20 }, (_, n) => (n % 2 ? append(one, 'apps') : append(other, 'tools'))))
    const failing = one.store.write(['apps'], async (queries) => {
      await queries.delete('apps_off').execute()
      throw new Error('stop')
    })
    await expect(failing).rejects.toThrow('stop')
    expect(await there('sales').store.from('apps_off').select('app').execute()).toHaveLength(20)
  })

  test('a cached reader sees another connection’s write once it has caught up', async ({ database }) => {
    const [here, there] = await openTwice(database)
    const { vault, store } = here('sales')
    await there('sales').vault.write('login', 1)
    expect((await vault.read('login'))?.value).toBe(1)
    await there('sales').vault.write('login', 2)
    await store.refresh()
    expect((await vault.read('login'))?.value).toBe(2)
  })

  test('a ticket is created once, moved on once, and swept when it has expired', async ({ database }) => {
    const [here, there] = await openTwice(database)
    const [ours, theirs] = [new Tickets(here('sales'), 'call'), new Tickets(there('sales'), 'call')]
    const expiresAt = Date.now() + 1000
    const ticket = (await ours.create('key\0', 'first', { expiresAt, bytes: 5 }))!
    expect(await theirs.create('key\0', 'second', { expiresAt })).toBeUndefined()
    expect(await new Tickets(here('support'), 'call').read('key\0')).toBeUndefined()
    expect(await theirs.swap(ticket, 'theirs')).toBeDefined()
    expect(await ours.swap(ticket, 'ours')).toBeUndefined()
    expect(await ours.read('key\0')).toMatchObject({ value: 'theirs', expiresAt })
    await ours.create('later', 'kept', { expiresAt: expiresAt + 60_000, bytes: 7 })
    await sweepTickets(here('sales').store.engine, expiresAt + 1)
    expect((await theirs.list()).map(({ id }) => id)).toEqual(['later'])
    expect(await theirs.bytes()).toBe(7)
  })

  test('a member’s name is unique, and their token is stored hashed and ends at once', async ({ database }) => {
    const [here, there] = await openTwice(database)
    const { engine } = here('local').store
    const [ours, theirs] = [new Members(engine, 'local'), new Members(there('local').store.engine, 'local')]
    const { token } = await ours.add(' Sales ')
    await expect(theirs.add('SALES')).rejects.toMatchObject({ code: 'ALIAS_TAKEN' })
    await expect(theirs.add('a\nb')).rejects.toMatchObject({ code: 'INVALID_ARGUMENTS' })
    expect(JSON.stringify(await engine.db.selectFrom('members').selectAll().execute())).not.toContain(token.slice(3))
    expect(await theirs.byToken(token)).toMatchObject({ name: 'sales' })
    const renewed = await ours.resetToken('sales')
    expect(await theirs.byToken(token)).toBeUndefined()
    expect(await theirs.byToken(renewed.token)).toMatchObject({ name: 'sales' })
    expect(await theirs.list()).toEqual([{ name: 'sales', accounts: 0, createdAt: expect.any(Number) }])
  })
})

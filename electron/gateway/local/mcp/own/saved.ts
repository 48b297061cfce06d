import { isDeepStrictEqual } from 'node:util'
import type { Topic } from '../../../../../shared/changes.ts'
import type { Failure } from '../../../../../shared/errors.ts'
import { appProblems } from '../../../../../shared/problems/apps.ts'
import { profileProblems } from '../../../../../shared/problems/profile.ts'
import { serverProblems } from '../../../../../shared/problems/servers.ts'
import { MASK, type Pairs, type ServerSetup } from '../../../../../shared/servers.ts'
import { liveRows } from '../../../../store/accounts.ts'
import type { Queries } from '../../../../store/queries.ts'
import type { LocalContext } from '../../driver.ts'
import { type Login, loginId } from '../../login.ts'

/** `unknown` is a server that could not be asked yet. It counts as plain until it has been. */
export type AsksFor = 'oauth' | 'key' | 'nothing' | 'unknown'

/** What is stored in clear of a server that the person added. */
export interface SavedServer {
  slug: string
  name: string
  /** With its secrets masked. */
  shown: ServerSetup
  asksFor: AsksFor
  /** The headers that carry an account's key, where they are not the usual bearer token. */
  keyHeaders?: string[]
  /** Changes with each edit and restart, which ends what runs under the old one. */
  revision: string
}

/** What the vault holds of it. */
export interface Sealed {
  setup: ServerSetup
  /** A digest of the entries that it was imported from, by which they are known again after an edit. */
  source?: string
}

export interface NewServer extends Sealed, Omit<SavedServer, 'shown' | 'revision'> {
  off?: boolean
  problem?: Failure | null
  /** Accounts whose keys are known already. */
  keyed?: { alias: string; headers: Pairs }[]
}

const TOPICS: Topic[] = ['apps', 'accounts', 'secrets', 'tools', 'agents']

const sealedId = (slug: string) => `server:${slug}`

export const needsNoSignIn = ({ asksFor }: Pick<SavedServer, 'asksFor'>) =>
  asksFor === 'nothing' || asksFor === 'unknown'

async function deleteAccounts(queries: Queries, slug: string): Promise<void> {
  for (const { id } of await liveRows(queries, slug))
    await queries.delete('secrets').where('id', '=', loginId(id)).execute()
  await queries.delete('accounts').where('gateway', '=', 'local').where('app', '=', slug).execute()
}

/** What an agent was granted under a name must not pass to another server of that name. */
const deleteGrants = (queries: Queries, slug: string) =>
  queries.delete('grants').where('target', '=', `${slug}/*`).execute()

const putRow = (queries: Queries, { slug, ...definition }: Omit<SavedServer, 'revision'>) =>
  queries.put('custom_apps', ['slug'], {
    slug,
    definition: JSON.stringify({ ...definition, revision: crypto.randomUUID() }),
  })

/** The person's own servers in the profile. Nothing here contacts or starts one. */
export class SavedServers {
  readonly #context: LocalContext
  readonly all: () => Promise<Map<string, SavedServer>>

  constructor(context: LocalContext) {
    this.#context = context
    this.all = context.store.cached(['apps'], async () => {
      const rows = await context.store.from('custom_apps').selectAll().execute()
      return new Map(rows.map(({ slug, definition }) => [slug, { ...(JSON.parse(definition) as SavedServer), slug }]))
    })
  }

  async get(slug: string): Promise<SavedServer> {
    const saved = (await this.all()).get(slug)
    if (!saved) throw serverProblems.notOwn({ app: slug })
    return saved
  }

  async unseal({ slug, shown }: SavedServer): Promise<Sealed> {
    const sealed = await this.#context.vault.read<Sealed>(sealedId(slug))
    if (!sealed && JSON.stringify(shown).includes(MASK)) throw profileProblems.secretDamaged()
    return sealed?.value ?? { setup: shown }
  }

  /** A catalog app that has no accounts may be given another address this way. */
  add(server: NewServer): Promise<void> {
    const { slug } = server
    return this.#put(server, async (queries) => {
      const known = await queries.from('custom_apps').select('slug').where('slug', '=', slug).executeTakeFirst()
      // The accounts' tokens must never go to another address.
      if (known || (await liveRows(queries, slug)).length > 0) throw appProblems.slugTaken({ app: slug })
      await deleteGrants(queries, slug)
      if (server.off) await queries.put('apps_off', ['app'], { app: slug })
    })
  }

  /** A plain server keeps its access level and grants. Accounts stay only if `keepsAccounts`. */
  replace(server: NewServer, keepsAccounts: boolean): Promise<void> {
    return this.#put(server, async (queries) => {
      const live = await liveRows(queries, server.slug)
      if (!keepsAccounts && live.some(({ method }) => method !== 'open'))
        throw serverProblems.hasAccounts({ app: server.name })
      if (!keepsAccounts && !needsNoSignIn(server)) await deleteAccounts(queries, server.slug)
      for (const { id } of live) await queries.delete('tool_lists').where('account_id', '=', id).execute()
    })
  }

  async remove({ slug, name }: SavedServer): Promise<void> {
    const work = async (queries: Queries) => {
      const live = (await liveRows(queries, slug)).filter(({ method }) => method !== 'open')
      if (live.length > 0)
        throw appProblems.hasAccounts({ app: name, names: live.map((row) => row.alias ?? row.label).join(', ') })
      await deleteAccounts(queries, slug)
      await deleteGrants(queries, slug)
      await queries.delete('secrets').where('id', '=', sealedId(slug)).execute()
      await queries.delete('apps_off').where('app', '=', slug).execute()
      await queries.delete('custom_apps').where('slug', '=', slug).execute()
    }
    await this.#context.store.write(TOPICS, work, 'durable')
  }

  /** Notes that a server which could not be asked before takes no sign-in. What runs on it goes on. */
  async noteOpen({ slug, ...saved }: SavedServer): Promise<void> {
    const definition = JSON.stringify({ ...saved, asksFor: 'nothing' })
    await this.#context.store.write(['apps'], (queries) =>
      queries
        .update('custom_apps', { definition })
        .where('slug', '=', slug)
        .where('definition', 'like', `%${saved.revision}%`)
        .execute(),
    )
  }

  /** Shows on a plain server why it stopped, until it next works. */
  async noteProblem(slug: string, problem: Failure): Promise<void> {
    await this.#context.store.write(['accounts'], (queries) =>
      queries
        .update('accounts', { problem: JSON.stringify(problem) })
        .where('gateway', '=', 'local')
        .where('app', '=', slug)
        .execute(),
    )
  }

  async #put(server: NewServer, prepare: (queries: Queries) => Promise<void>): Promise<void> {
    const { slug, name, setup, source, asksFor, keyHeaders, keyed = [] } = server
    const { conceal } = await import('./secrets.ts')
    const { shown } = conceal(setup)
    const needsVault = source !== undefined || !isDeepStrictEqual(shown, setup)
    const sealed = needsVault && (await this.#context.vault.seal(sealedId(slug), { setup, source }))
    const plain = needsNoSignIn(server)
    const accounts = await Promise.all(
      plain
        ? [this.#account(server, null, { type: 'open' })]
        : keyed.map(({ alias, headers }) => this.#account(server, alias, { type: 'form', values: {}, headers })),
    )
    const work = async (queries: Queries) => {
      await prepare(queries)
      await putRow(queries, { slug, name, shown, asksFor, keyHeaders })
      if (sealed) await queries.put('secrets', ['id'], sealed)
      else await queries.delete('secrets').where('id', '=', sealedId(slug)).execute()
      for (const { row, secret } of (await liveRows(queries, slug)).length > 0 ? [] : accounts) {
        await queries.insert('accounts', row).execute()
        await queries.insert('secrets', secret).execute()
      }
      const problem = server.problem ? JSON.stringify(server.problem) : null
      if (plain)
        await queries
          .update('accounts', { status: 'active', problem })
          .where('gateway', '=', 'local')
          .where('app', '=', slug)
          .execute()
    }
    await this.#context.store.write(TOPICS, work, 'durable')
  }

  async #account({ slug, name }: NewServer, alias: string | null, login: Login) {
    const [id, now] = [crypto.randomUUID(), Date.now()]
    const who = { alias, label: `${name} account`, workspace: null, identity: null }
    const unset = { remote_id: null, grant_key: null, wanted_scopes: null, problem: null, last_used_at: null }
    const fresh = { gateway: 'local', status: 'active', retired: 0, access: 'ask' } as const
    const how = login.type === 'open' ? { method: 'open', signed_in_at: 0 } : { method: 'key', signed_in_at: now }
    const row = { id, app: slug, ...how, ...who, ...unset, ...fresh, created_at: now }
    return { row, secret: await this.#context.vault.seal(loginId(id), login) }
  }
}

import type { Tool, ToolList } from '../../shared/tools.ts'
import { nodeCrypto } from '../store/crypto.ts'
import { eachPaced } from '../store/pace.ts'
import type { Store } from '../store/store.ts'
import type { Freshness } from './gateway.ts'

const FRESH_MS = 60 * 60_000
const RETRY_MS = 60_000

async function serialise({ tools, leftOut }: ToolList): Promise<{ list: string; digest: string }> {
  const rest = JSON.stringify(leftOut)
  const hash = nodeCrypto().createHash('sha256').update(rest)
  const texts: string[] = []
  await eachPaced(tools, (tool) => {
    const text = JSON.stringify(tool)
    texts.push(text)
    hash.update(text)
  })
  return { list: `{"tools":[${texts.join(',')}],"leftOut":${rest}}`, digest: hash.digest('hex') }
}

/** Each account's tools, kept in the profile. Accounts with equal lists share one object, which callers may key on. */
export class ToolCache {
  readonly #store: Store
  readonly #index: () => Promise<Map<string, { digest: string; fetched_at: number }>>
  readonly #parsed = new Map<string, ToolList>()
  readonly #fetching = new Map<string, Promise<ToolList>>()
  readonly #retryAt = new Map<string, number>()

  constructor(store: Store) {
    this.#store = store
    this.#index = store.cached(['tools'], async () => {
      const rows = await store.from('tool_lists').select(['account_id', 'digest', 'fetched_at']).execute()
      const inUse = new Set(rows.map((row) => row.digest))
      for (const digest of this.#parsed.keys()) if (!inUse.has(digest)) this.#parsed.delete(digest)
      return new Map(rows.map((row) => [row.account_id, row]))
    })
  }

  /** An old list still serves as `recent` when the app cannot be asked. */
  async get(accountId: string, freshness: Freshness, fetch: () => Promise<Tool[]>): Promise<ToolList | null> {
    const kept = freshness === 'fresh' ? undefined : await this.#kept(accountId)
    if (freshness === 'kept') return kept?.list ?? null
    if (!kept) return this.refresh(accountId, fetch)
    if (Date.now() < Math.max(kept.fetchedAt + FRESH_MS, this.#retryAt.get(accountId) ?? 0)) return kept.list
    this.#retryAt.set(accountId, Date.now() + RETRY_MS)
    return this.refresh(accountId, fetch).catch(() => kept.list)
  }

  refresh(accountId: string, fetch: () => Promise<Tool[]>): Promise<ToolList> {
    const fetching =
      this.#fetching.get(accountId) ??
      fetch()
        .then((tools) => this.put(accountId, tools))
        .finally(() => this.#fetching.delete(accountId))
    this.#fetching.set(accountId, fetching)
    return fetching
  }

  /** After a change notice: a fetch that is already under way may have been answered before the change. */
  async refreshAgain(accountId: string, fetch: () => Promise<Tool[]>): Promise<void> {
    await this.#fetching.get(accountId)?.catch(() => {})
    await this.refresh(accountId, fetch)
  }

  async put(accountId: string, tools: Tool[]): Promise<ToolList> {
    const { soundTools } = await import('./sound-tools.ts')
    const sound = await soundTools(tools)
    const { list, digest } = await serialise(sound)
    await this.#store.write(['tools'], async (queries) => {
      const account = await queries.from('accounts').select('id').where('id', '=', accountId).executeTakeFirst()
      if (account)
        await queries.put('tool_lists', ['account_id'], { account_id: accountId, list, digest, fetched_at: Date.now() })
    })
    return this.#parsed.getOrInsert(digest, sound)
  }

  async #kept(accountId: string): Promise<{ list: ToolList; fetchedAt: number } | undefined> {
    const entry = (await this.#index()).get(accountId)
    if (!entry) return undefined
    const parsed = this.#parsed.get(entry.digest)
    if (parsed) return { list: parsed, fetchedAt: entry.fetched_at }
    const row = await this.#store.from('tool_lists').selectAll().where('account_id', '=', accountId).executeTakeFirst()
    return (
      row && { list: this.#parsed.getOrInsert(row.digest, JSON.parse(row.list) as ToolList), fetchedAt: row.fetched_at }
    )
  }
}

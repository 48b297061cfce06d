import { type Account, isLive } from '../../shared/accounts.ts'
import type { App } from '../../shared/apps.ts'
import { AppError } from '../../shared/errors.ts'
import { tidyName } from '../../shared/names.ts'
import { accountProblems } from '../../shared/problems/accounts.ts'
import { appProblems } from '../../shared/problems/apps.ts'
import { oneLine } from '../../shared/text.ts'
import type { Gateway, GatewayApp } from '../gateway/gateway.ts'
import type { ProfileWithConfigReader } from '../store/index.ts'
import { suggest } from './suggest.ts'

/** The apps and accounts at one moment. */
export class Directory {
  readonly apps: readonly App[]
  readonly accounts: readonly Account[]
  readonly live: readonly Account[]
  readonly #connectorsEnabled: boolean
  readonly #appBySlug: Map<string, App>
  readonly #accountById: Map<string, Account>
  readonly #liveByApp: Map<string, Account[]>

  constructor(apps: readonly GatewayApp[], accounts: readonly Account[], off: Set<string>, connectorsEnabled: boolean) {
    this.apps = apps.map((app) => ({ ...app, enabled: !off.has(app.slug) }))
    this.accounts = accounts
    this.live = accounts.filter(isLive)
    this.#connectorsEnabled = connectorsEnabled
    this.#appBySlug = new Map(this.apps.map((app) => [app.slug, app]))
    this.#accountById = new Map(accounts.map((account) => [account.id, account]))
    this.#liveByApp = Map.groupBy(this.live, (account) => account.app)
  }

  findApp(slug: string): App | undefined {
    return this.#appBySlug.get(slug)
  }

  /** The app for a slug as typed. An unknown one fails with suggestions from `among`. */
  app(typed: string, among: (app: App) => boolean = () => true): App {
    const app = this.findApp(tidyName(typed))
    if (app && among(app)) return app
    const suggestions = suggest(
      typed,
      this.apps.filter(among).map(({ slug }) => slug),
    ).join(', ')
    throw (suggestions ? appProblems.mistyped : appProblems.unknown)({ app: oneLine(typed, 60), suggestions })
  }

  /** With connectors switched off as a whole, only the person's own MCP servers stay on. */
  isOn(app: App): boolean {
    return app.enabled && !app.lock && (this.#connectorsEnabled || (app.plain && app.origin === 'custom'))
  }

  assertOn(app: App): void {
    if (this.isOn(app)) return
    if (app.lock) throw new AppError(app.lock)
    throw app.enabled ? appProblems.allOff() : appProblems.off({ app: app.name })
  }

  /** The app with the others of its kind. */
  kinOf(app: App): App[] {
    return app.kind === null ? [app] : this.apps.filter(({ kind }) => kind === app.kind)
  }

  findAccount(id: string): Account | undefined {
    return this.#accountById.get(id)
  }

  liveAccount(id: string): Account {
    const account = this.findAccount(id)
    if (!account) throw accountProblems.gone()
    if (account.retired) throw accountProblems.retired()
    return account
  }

  liveIn(slug: string): readonly Account[] {
    return this.#liveByApp.get(slug) ?? []
  }
}

type Parts = ConstructorParameters<typeof Directory>
type PromisedLists = [Promise<Parts[0]>, Promise<Parts[1]>, Promise<Parts[2]>]

/** Works anew only when an argument is another than last time. */
function lastOf<Args extends unknown[], Result>(work: (...args: Args) => Result): (...args: Args) => Result {
  let last: { args: Args; result: Result } | undefined
  return (...args) => {
    if (!last?.args.every((arg, index) => arg === args[index])) last = { args, result: work(...args) }
    return last.result
  }
}

/** Reads the directory, which is the same object until something in it changes. */
export function directoryReader(
  { store, config }: ProfileWithConfigReader,
  gateway: Gateway,
): () => Promise<Directory> {
  const appsOff = store.cached(
    ['apps'],
    async () => new Set((await store.from('apps_off').select('app').execute()).map(({ app }) => app)),
  )
  const built = lastOf((...parts: Parts) => new Directory(...parts))
  // Caches answer with the same promise while nothing changes, so the usual read waits for none of them.
  const awaited = lastOf(async (enabled: boolean, ...lists: PromisedLists) =>
    built(...(await Promise.all(lists)), enabled),
  )
  return async () => {
    const { enabled } = config.read().tools.connectors
    return await awaited(enabled, gateway.apps(), gateway.accounts(), appsOff())
  }
}

import type { App, GatewayId } from '../../shared/apps.ts'
import { AppError } from '../../shared/errors.ts'
import type { Hosting as State, LoggedIn } from '../../shared/hosting.ts'
import { tidyName } from '../../shared/names.ts'
import { hostedProblems } from '../../shared/problems/hosted.ts'
import { secureUrl } from '../../shared/urls.ts'
import type { LoginHost } from '../gateway/hosted/login.ts'
import type { Router } from '../gateway/router.ts'
import type { ConfigFile } from '../store/config.ts'
import type { View } from './view.ts'

const withScheme = (typed: string) => (typed.includes('://') ? typed : `https://${typed}`)

/** The attached hosted gateway, as the doors deal with it. */
export class Hosting {
  readonly #router: Router
  readonly #config: ConfigFile

  constructor(router: Router, config: ConfigFile) {
    this.#router = router
    this.#config = config
  }

  /** `local` detaches, which deletes nothing. A team gateway needs an address, unless config.yaml has it already. */
  attach(kind: GatewayId, address?: string): void {
    const now = this.#config.read().gateway
    if (kind === 'team' && !address && (!now.url || now.kind === 'nous')) throw hostedProblems.noAddress()
    // One key holds the address of either kind, and a token of Nous must never go to a team's server.
    const url = address
      ? secureUrl(withScheme(address.trim())).href
      : now.kind === 'team' && kind !== 'team'
        ? null
        : undefined
    this.#config.set({ 'gateway.kind': kind, ...(url !== undefined && { 'gateway.url': url }) })
  }

  /** "Connect through Nous": attaches it, unless it turns out not to offer the app. */
  async attachNousFor(slug: string): Promise<void> {
    const before = this.#config.read().gateway.kind
    if (before === 'team') throw hostedProblems.teamAttached()
    this.attach('nous')
    const state = await this.refresh()
    const app = (await this.#router.apps()).find((each) => each.slug === slug)
    if (app?.gateway === 'nous') return
    // It stays attached, so that the page offers the sign-in.
    if (state?.needsLogin) throw hostedProblems.signedOut()
    this.attach(before)
    throw state?.problem ? new AppError(state.problem) : hostedProblems.notOffered({ app: app?.name ?? slug })
  }

  /** Before a deliberate connect: an app that nobody here knows may be one that the gateway has not listed yet. */
  async lookFor(slugs: string[]): Promise<void> {
    const hosted = await this.#router.hosted()
    if (!hosted || !this.#config.read().tools.connectors.enabled) return
    const apps = await this.#router.apps()
    if (slugs.some((typed) => !apps.some(({ slug }) => slug === tidyName(typed)))) await hosted.learnCatalog()
  }

  /** For each query, the unconnected apps in which the gateway's own search finds a tool. It never fails. */
  async findApps(view: View, queries: string[]): Promise<Map<string, App[]>> {
    const isNew = (app: App) => app.gateway !== 'local' && view.accountsIn(app).length === 0
    const offered = queries.length > 0 && this.#router.hosted() ? view.apps().filter(isNew) : []
    const found = offered.length > 0 ? await this.#router.findApps(queries).catch(() => []) : []
    return new Map(queries.map((query, index) => [query, offered.filter(({ slug }) => found[index]?.includes(slug))]))
  }

  /** Null with none attached. */
  async state(): Promise<State | null> {
    return (await this.#router.hosted())?.state() ?? null
  }

  refresh(patienceMs = 35_000): Promise<State | null> {
    return this.#router.refreshHosted(patienceMs)
  }

  async login(host: LoginHost): Promise<LoggedIn> {
    return (await this.#attached()).login(host)
  }

  /** False when nobody was signed in. */
  async logout(): Promise<boolean> {
    return (await this.#attached()).logout()
  }

  #attached() {
    const hosted = this.#router.hosted()
    if (!hosted) throw hostedProblems.notAttached()
    return hosted
  }
}

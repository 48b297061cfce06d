import type { Account } from '../../../shared/accounts.ts'
import type { Config } from '../../../shared/config.ts'
import { AppError, hasCode } from '../../../shared/errors.ts'
import type { HostedId, Hosting, LoggedIn } from '../../../shared/hosting.ts'
import { hostedProblems } from '../../../shared/problems/hosted.ts'
import type { ToolList, ToolOutput } from '../../../shared/tools.ts'
import type { Network } from '../../network/index.ts'
import type { ProfileWithConfigReader } from '../../store/index.ts'
import type { Execution, Freshness, Gateway, GatewayApp, SignInHost, SignInTarget } from '../gateway.ts'
import { removeRemote, renameRemote } from './account-routes.ts'
import { hostedApps } from './apps.ts'
import { execute } from './execute.ts'
import { Identity } from './identity.ts'
import { readCatalog, readPolicy, readPublicCatalog, readSwitches, searchApps } from './listings.ts'
import { claimGuest, login, type LoginHost } from './login.ts'
import { type Known, Memory } from './memory.ts'
import { Mirror } from './mirror.ts'
import type { Parts } from './parts.ts'
import { SignIn } from './sign-in.ts'
import { hostOf, siteOf } from './site.ts'
import { HostedTools } from './tools.ts'
import { Watcher } from './watcher.ts'

/** How old the lists may get before a read of them also asks for new ones. */
const STALE_MS = 60_000
const NO_APPS: readonly GatewayApp[] = []

/** A gateway elsewhere that speaks the Nous protocol. Lists are answered from the profile, and never wait for it. */
export class HostedGateway implements Gateway {
  readonly #parts: Parts
  readonly #tools: HostedTools
  #stop = new AbortController()
  #listed: { known: Known; accounts: readonly Account[]; apps: GatewayApp[] } | undefined
  #refreshing: Promise<void> | undefined
  #staleAt = 0
  #quietUntil = 0

  constructor(profile: ProfileWithConfigReader & { network: Network }, kind: HostedId, addresses: Config['gateway']) {
    const site = siteOf(kind, addresses)
    const context = {
      ...profile,
      site,
      memory: new Memory(profile.store, site.realm),
      stopped: () => this.#stop.signal,
    }
    const identity = new Identity(context)
    const mirror = new Mirror(context, identity)
    this.#parts = { context, identity, mirror, watcher: new Watcher(identity) }
    this.#tools = new HostedTools(context, identity)
  }

  async apps(): Promise<readonly GatewayApp[]> {
    const { context, identity } = this.#parts
    if (Date.now() >= this.#staleAt) void this.#joinRefresh()
    const [known, accounts] = [await context.memory.read(), await this.accounts()]
    if (!known.user && !identity.mayBeGuest) return NO_APPS
    if (this.#listed?.known !== known || this.#listed.accounts !== accounts)
      this.#listed = { known, accounts, apps: hostedApps(context.site.kind, known, accounts) }
    return this.#listed.apps
  }

  accounts(): Promise<readonly Account[]> {
    return this.#parts.mirror.accounts()
  }

  async tools(app: string, accountId: string | null, freshness: Freshness): Promise<ToolList | null> {
    return accountId === null ? null : this.#tools.get(app, accountId, freshness)
  }

  async confirm(): Promise<void> {
    await this.#parts.mirror.sync()
  }

  async signIn(target: SignInTarget, host: SignInHost): Promise<string> {
    const { context, identity } = this.#parts
    const { name, lock } = await this.#app(target.app)
    if (lock) throw new AppError(lock)
    await identity.establish(host)
    const accountId = await new SignIn(this.#parts, name, target, host).run()
    // A new guest has a catalog and a policy of its own.
    if ((await context.memory.read()).switches === undefined) this.#staleAt = 0
    return accountId
  }

  async check(accountId: string): Promise<void> {
    await this.#parts.mirror.row(accountId)
    await this.refresh()
  }

  async rename(accountId: string, alias: string): Promise<void> {
    const { identity, mirror } = this.#parts
    await mirror.learn(await renameRemote(identity, (await mirror.row(accountId)).remote_id ?? '', alias))
  }

  async remove(accountId: string): Promise<void> {
    const { identity, mirror } = this.#parts
    const { remote_id } = await mirror.row(accountId)
    if (remote_id !== null) await removeRemote(identity, remote_id)
    await mirror.edit((queries) => queries.delete('accounts').where('id', '=', accountId).execute())
  }

  /** The protocol has no dry run. */
  async preview(): Promise<null> {
    return null
  }

  async execute(accountId: string, execution: Execution): Promise<ToolOutput> {
    const row = await this.#parts.mirror.row(accountId)
    return execute(this.#parts, (await this.#app(row.app)).name, row, execution)
  }

  async disconnect(): Promise<void> {
    this.#stop.abort()
    await Promise.all([this.#refreshing, this.#parts.mirror.idle()])
    this.#stop = new AbortController()
  }

  /** An older portal shows its catalog only to someone with an identity, so this may create a guest. */
  async learnCatalog(): Promise<void> {
    const { context, identity } = this.#parts
    const isKnown = async () => (await context.memory.read()).catalog !== undefined
    if (await isKnown()) return
    await this.refresh()
    if ((await isKnown()) || !identity.mayBeGuest) return
    await identity.establish()
    await this.refresh()
  }

  findApps(queries: string[]): Promise<string[][]> {
    return searchApps(this.#parts, queries)
  }

  async state(): Promise<Hosting> {
    const { context, identity } = this.#parts
    const { user = null, problem = null } = await context.memory.read()
    const needsLogin = user ? problem?.code === 'SIGN_IN_FAILED' : !identity.mayBeGuest
    return { kind: context.site.kind, host: hostOf(context.site.gateway), user, needsLogin, problem }
  }

  /** Reads all lists anew. It never throws: what went wrong shows in `state`, and the old lists stay. */
  async refresh(): Promise<void> {
    const { signal } = this.#stop
    await this.#refreshing
    if (!signal.aborted) await this.#joinRefresh()
  }

  async login(host: LoginHost): Promise<LoggedIn> {
    const { context, identity } = this.#parts
    const { email, handover } = await login(context, identity, host)
    await this.refresh()
    const apps = await this.apps()
    const named = (slugs: string[]) => slugs.map((slug) => apps.find((app) => app.slug === slug)?.name ?? slug)
    return {
      email,
      handover: handover && { ...handover, moved: named(handover.moved), dropped: named(handover.dropped) },
    }
  }

  /** False when nobody was signed in. A guest stays, since nothing could bring its accounts back. */
  async logout(): Promise<boolean> {
    if ((await this.state()).user?.tier !== 'account') return false
    await this.#parts.identity.leaveAccount()
    this.#staleAt = 0
    return true
  }

  #joinRefresh(): Promise<void> {
    this.#staleAt = Date.now() + STALE_MS
    return (this.#refreshing ??= this.#refresh()
      .catch((error: unknown) => void this.#parts.context.report(error))
      .finally(() => (this.#refreshing = undefined)))
  }

  async #app(slug: string): Promise<Pick<GatewayApp, 'name' | 'lock'>> {
    const apps = await this.apps()
    if (apps === NO_APPS) throw hostedProblems.signedOut()
    return apps.find((app) => app.slug === slug) ?? { name: slug }
  }

  async #refresh(): Promise<void> {
    const { context, identity, mirror } = this.#parts
    const { memory, config, report } = context
    const { signal } = this.#stop
    const { user, claimAt = Infinity } = await memory.read()
    if (!config.read().tools.connectors.enabled || Date.now() < this.#quietUntil) return
    if (!user && !identity.mayBeGuest) return
    if (Date.now() >= claimAt) await claimGuest(context, identity).catch(report)

    const listings = user ? [readCatalog, readPolicy, readSwitches] : [readPublicCatalog]
    const reading = listings.map(async (read) => memory.change(await read(this.#parts, signal)))
    const outcomes = await Promise.allSettled([user && mirror.sync(), ...reading])
    const error: unknown = outcomes.find((outcome) => outcome.status === 'rejected')?.reason
    if (signal.aborted || hasCode(error, 'VAULT_LOCKED')) return
    const problem = error === undefined ? undefined : report(error)
    if (problem?.code === 'RATE_LIMITED') this.#quietUntil = Date.now() + Number(problem.params.seconds ?? 0) * 1000
    // That a guest has lapsed stays on show until there is a new one.
    await memory.change((known) => (!known.user && known.problem?.code === 'SIGN_IN_FAILED' ? {} : { problem }))
  }
}

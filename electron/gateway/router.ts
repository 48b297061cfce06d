import { setTimeout } from 'node:timers/promises'
import type { Account } from '../../shared/accounts.ts'
import type { Preview } from '../../shared/approvals.ts'
import type { Config } from '../../shared/config.ts'
import type { Hosting } from '../../shared/hosting.ts'
import { hostedProblems } from '../../shared/problems/hosted.ts'
import { networkProblems } from '../../shared/problems/network.ts'
import type { ToolList, ToolOutput } from '../../shared/tools.ts'
import type { Network } from '../network/index.ts'
import type { ProfileWithConfigReader } from '../store/index.ts'
import type { Execution, Freshness, Gateway, GatewayApp, SignInHost, SignInTarget } from './gateway.ts'
import type { HostedGateway } from './hosted/index.ts'
import type { Lists, Routes } from './routes.ts'

interface Attachment {
  setting: Config['gateway']
  gateway: Promise<HostedGateway> | undefined
}

/** The local gateway and the hosted one that config.yaml attaches, as one. With none attached it only passes calls on. */
export class Router implements Gateway {
  readonly #profile: ProfileWithConfigReader & { network: Network }
  readonly #local: Gateway
  #attachment: Attachment | undefined
  #detaching: Promise<unknown> = Promise.resolve()
  #last: { lists: Lists; routes: Promise<Routes> } | undefined

  constructor(profile: ProfileWithConfigReader & { network: Network }, local: Gateway) {
    this.#profile = profile
    this.#local = local
  }

  /** Follows the config: `apps` does so for every read of the directory, which comes before any other use. */
  hosted(): Promise<HostedGateway> | undefined {
    const setting = this.#profile.config.read().gateway
    const { kind, url, portal_url } = setting
    const old = this.#attachment
    if (kind === old?.setting.kind && url === old.setting.url && portal_url === old.setting.portal_url)
      return old.gateway
    this.#detaching = Promise.allSettled([this.#detaching, old?.gateway?.then((gateway) => gateway.disconnect())])
    const gateway =
      kind === 'local'
        ? undefined
        : import('./hosted/index.ts').then(({ HostedGateway }) => new HostedGateway(this.#profile, kind, setting))
    this.#attachment = { setting, gateway }
    return gateway
  }

  /** Reads the hosted gateway's lists again. After `patienceMs` the kept ones must do, and the state says so. */
  async refreshHosted(patienceMs: number): Promise<Hosting | null> {
    const hosted = await this.hosted()
    if (!hosted) return null
    const late = await Promise.race([hosted.refresh(), setTimeout(patienceMs, true, { ref: false })])
    const state = await hosted.state()
    return late ? { ...state, problem: networkProblems.timedOut({ host: state.host }).failure } : state
  }

  apps(): Promise<readonly GatewayApp[]> {
    const hosted = this.hosted()
    return hosted ? this.#routes(hosted).then(({ apps }) => apps) : this.#local.apps()
  }

  accounts(): Promise<readonly Account[]> {
    const hosted = this.#attachment?.gateway
    return hosted ? this.#routes(hosted).then(({ accounts }) => accounts) : this.#local.accounts()
  }

  tools(app: string, accountId: string | null, freshness: Freshness): Promise<ToolList | null> {
    const hosted = this.#attachment?.gateway
    if (!hosted) return this.#local.tools(app, accountId, freshness)
    return this.#routes(hosted).then(async ({ hostedSlugs, hostedAccounts }) => {
      const slug = accountId === null || hostedAccounts.has(accountId) ? hostedSlugs.get(app) : undefined
      return slug ? (await hosted).tools(slug, accountId, freshness) : this.#local.tools(app, accountId, freshness)
    })
  }

  async confirm(app: string): Promise<void> {
    const hosted = this.#attachment?.gateway
    if (hosted && (await this.#routes(hosted)).hostedSlugs.has(app)) await (await hosted).confirm()
  }

  /** For each query, the slugs of the apps that the hosted gateway's search names. */
  async findApps(queries: string[]): Promise<string[][]> {
    const hosted = this.#attachment?.gateway
    if (!hosted) return []
    const listed = [...(await this.#routes(hosted)).hostedSlugs]
    const found = await (await hosted).findApps(queries)
    return found.map((slugs) => listed.flatMap(([slug, there]) => (slugs.includes(there) ? [slug] : [])))
  }

  async signIn(target: SignInTarget, host: SignInHost): Promise<string> {
    const { app, accountId, method } = target
    const hosted = this.hosted()
    const routes = hosted && (await this.#routes(hosted))
    const slug = routes?.hostedSlugs.get(app)
    const way = routes?.apps.find((each) => each.slug === app)?.methods.find(({ id }) => id === method)
    const goesThere = accountId === null ? !way || way.through : routes?.hostedAccounts.has(accountId)
    if (hosted && slug && goesThere) return (await hosted).signIn({ ...target, app: slug }, host)
    if (method === 'nous') throw hostedProblems.notOffered({ app })
    return this.#local.signIn(target, host)
  }

  check(accountId: string): Promise<void> {
    return this.#at(accountId, (gateway) => gateway.check(accountId))
  }

  rename(accountId: string, alias: string): Promise<void> {
    return this.#at(accountId, (gateway) => gateway.rename(accountId, alias))
  }

  remove(accountId: string): Promise<void> {
    return this.#at(accountId, (gateway) => gateway.remove(accountId))
  }

  preview(accountId: string, execution: Execution): Promise<Preview | null> {
    return this.#at(accountId, (gateway) => gateway.preview(accountId, execution))
  }

  execute(accountId: string, execution: Execution): Promise<ToolOutput> {
    return this.#at(accountId, (gateway) => gateway.execute(accountId, execution))
  }

  async disconnect(): Promise<void> {
    await Promise.all([this.#detaching, this.#attachment?.gateway?.then((gateway) => gateway.disconnect())])
    await this.#local.disconnect()
  }

  #at<Result>(accountId: string, work: (gateway: Gateway) => Promise<Result>): Promise<Result> {
    const hosted = this.#attachment?.gateway
    if (!hosted) return work(this.#local)
    return this.#routes(hosted).then(async ({ hostedAccounts }) =>
      work(hostedAccounts.has(accountId) ? await hosted : this.#local),
    )
  }

  /** The same object until a list changes. */
  async #routes(attached: Promise<HostedGateway>): Promise<Routes> {
    const [local, hosted] = [this.#local, await attached]
    const lists: Lists = [await local.apps(), await local.accounts(), await hosted.apps(), await hosted.accounts()]
    if (this.#last?.lists.every((list, index) => list === lists[index])) return this.#last.routes
    const routes = import('./routes.ts').then(({ routesOf }) => routesOf(...lists))
    this.#last = { lists, routes }
    return routes
  }
}

import { isHealthy } from '../../../../shared/accounts.ts'
import type { App } from '../../../../shared/apps.ts'
import { hasCode } from '../../../../shared/errors.ts'
import { ActivityLog } from '../../../connectors/activity/log.ts'
import { EVERYTHING } from '../../../connectors/caller.ts'
import type { Context } from '../../../connectors/context.ts'
import { directoryReader } from '../../../connectors/directory.ts'
import { Permissions } from '../../../connectors/permissions.ts'
import { Toolbox } from '../../../connectors/search/toolbox.ts'
import { View } from '../../../connectors/view.ts'
import type { SignInHost } from '../../../gateway/gateway.ts'
import type { LocalContext } from '../../../gateway/local/driver.ts'
import { profileOn } from '../../../store/database.ts'
import type { Profile } from '../../../store/index.ts'
import type { MemberId } from '../../../store/members.ts'
import type { TeamApps } from './apps.ts'
import { MemberGateway } from './gateway.ts'
import type { Operator } from './operator.ts'

/** What all members have in common. */
export interface Commons {
  /** The operator's profile. */
  context: Profile & LocalContext
  operator: Operator
  apps: TeamApps
  /** Aborts when the server can wait no longer for work to finish. */
  signal: AbortSignal
}

const nobodyToAsk = () => Promise.reject(new Error('An app without a sign-in asks nothing'))

/** One person's side of the server. All that a route can reach through it is tied to their rows. */
export class Member {
  readonly id: string
  readonly name: string
  readonly commons: Commons
  readonly context: Context & LocalContext
  readonly gateway: MemberGateway
  readonly toolbox: Toolbox
  #view: View | undefined

  constructor({ id, name }: MemberId, commons: Commons) {
    const { store, vault } = commons.context
    const own = { ...commons.context, ...profileOn(store.engine, id, vault.key) }
    this.id = id
    this.name = name
    this.commons = commons
    this.gateway = new MemberGateway(own, commons.apps)
    const directory = directoryReader(commons.context, this.gateway)
    this.context = { ...own, gateway: this.gateway, directory, activity: new ActivityLog(own) }
    this.toolbox = new Toolbox(this.context, new Permissions(this.context))
  }

  /** The same object until something in it changes. */
  async view(): Promise<View> {
    const directory = await this.context.directory()
    if (this.#view?.directory !== directory) this.#view = new View(directory, EVERYTHING)
    return this.#view
  }

  /** The view, once an app that needs no sign-in has the row that its session hangs on. */
  async viewWith(app: App): Promise<View> {
    const view = await this.view()
    const [row] = view.accountsIn(app)
    if (!app.plain || (row && isHealthy(row))) return view
    const host: SignInHost = {
      signal: this.commons.signal,
      askForm: nobodyToAsk,
      showLink: nobodyToAsk,
      linkUsed: nobodyToAsk,
      nameNewcomer: async () => null,
    }
    await this.gateway
      .signIn({ app: app.slug, accountId: row?.id ?? null, alias: null, access: 'ask', method: null }, host)
      .catch((error: unknown) =>
        hasCode(error, 'ALREADY_CONNECTED') ? this.context.store.refresh() : Promise.reject(error),
      )
    return this.view()
  }
}

import { type Account, describeWho } from '../../shared/accounts.ts'
import type { App, GatewayId } from '../../shared/apps.ts'
import { accountName } from '../../shared/names.ts'

/** `Gmail account work`; a plain server is just its name. */
export const titleOf = (app: App, account: Account) =>
  app.plain ? app.name : `${app.name} account ${accountName(account)}`

export const ROUTES: Record<GatewayId, string> = { local: 'direct', nous: 'Nous', team: 'the team gateway' }

export const nameCell = ({ alias, label }: Account) => alias ?? `${label} (unnamed)`

export const whoCell = (account: Account) => (account.identified ? describeWho(account) : '(the app does not say)')

export const statusCell = ({ status, retired }: Account) =>
  ({
    text: retired ? `${status} (retired)` : status,
    style: retired ? 'gray' : status === 'active' ? 'green' : 'yellow',
  }) as const

export const removalTitle = (app: App, account: Account) =>
  `${account.retired ? 'the retired login of ' : ''}${titleOf(app, account)}`

export const removalQuestion = (app: App, account: Account) =>
  `Remove ${removalTitle(app, account)}?${account.retired ? '' : ' This signs Switchboard out of it.'}`

const sortKey = (account: Account) => `${Number(account.retired)} ${account.app} ${accountName(account)}`

/** By app, then by name, with retired rows last. */
export const inListOrder = (accounts: readonly Account[]) =>
  accounts
    .map((account) => ({ account, key: sortKey(account) }))
    .sort((a, b) => Number(a.key > b.key) - Number(a.key < b.key))
    .map(({ account }) => account)

export function accountData(account: Account) {
  const { id, app, alias, label, status, retired, workspace, identified, access, gateway, problem } = account
  const active = status === 'active' && !retired
  const more = { workspace, identified, access, gateway, problem: problem?.message ?? null }
  return { id, app, alias, label, status, active, retired, ...more }
}

/** `2027-01-02 16:05`, in local time. */
export function localTime(at: number): string {
  const shifted = new Date(at - new Date(at).getTimezoneOffset() * 60_000)
  return shifted.toISOString().slice(0, 16).replace('T', ' ')
}

import { isHealthy } from '../../../shared/accounts.ts'
import type { GatewayId } from '../../../shared/apps.ts'
import { accountName } from '../../../shared/names.ts'
import type { Result, Run } from '../kit/command.ts'
import { type Cell, table } from '../kit/table.ts'
import { lines, styled } from '../kit/text.ts'
import { accountData, inListOrder, nameCell, statusCell, whoCell } from '../wording.ts'

const isHosted = ({ gateway }: { gateway: GatewayId }) => gateway !== 'local'

export async function listApps(run: Run): Promise<Result> {
  const directory = await run.directory()
  const apps = directory.apps.toSorted((a, b) => (a.slug < b.slug ? -1 : 1))
  const connectors = apps.map((app) => ({
    connector: app.slug,
    name: app.name,
    enabled: directory.isOn(app),
    connected: directory.liveIn(app.slug).some(isHealthy),
    gateway: app.gateway,
    locked: app.lock?.message ?? null,
    methods: app.methods.map(({ id }) => id),
    accounts: app.plain ? [] : inListOrder(directory.liveIn(app.slug)).map(accountData),
  }))
  const routed = apps.some(isHosted)
  const rows = connectors.map(({ connector, enabled, connected, gateway, locked, accounts }): Cell[] => [
    connector,
    ...(routed ? [gateway] : []),
    enabled && connected
      ? { text: 'connected', style: 'green' }
      : { text: enabled ? 'not connected' : locked ? 'locked' : 'off', style: 'dim' },
    locked ??
      accounts.map((account) => accountName(account) + (account.active ? '' : ` (${account.status})`)).join(', '),
  ])
  return {
    data: { connectors },
    text: connectors.some(({ enabled }) => enabled)
      ? () => table(['APP', ...(routed ? ['ROUTE'] : []), 'STATUS', 'ACCOUNTS'], rows)
      : 'No connectors are available.',
  }
}

export async function listAccounts(run: Run, slug: string | undefined, { all }: { all?: boolean }): Promise<Result> {
  const directory = await run.directory()
  const only = slug === undefined ? undefined : directory.app(slug)
  const wanted = directory.accounts.filter(({ app }) => app === (only?.slug ?? app) && !directory.findApp(app)?.plain)
  const listed = inListOrder(wanted.filter(({ retired }) => all || !retired))
  const folded = wanted.length - listed.length

  const routed = listed.some(isHosted)
  const rows = listed.map((account) => [
    account.app,
    ...(routed ? [account.gateway] : []),
    nameCell(account),
    statusCell(account),
    account.retired ? '' : account.access,
    whoCell(account),
  ])
  const troubles = listed.flatMap((account) =>
    account.problem && !account.retired ? `${account.app}/${accountName(account)}: ${account.problem.message}` : [],
  )
  const none = only ? `You have no ${only.name} account.` : 'You have no connected accounts.'
  return {
    data: { accounts: listed.map(accountData) },
    text: async () =>
      lines(
        rows.length > 0
          ? await table(['APP', ...(routed ? ['ROUTE'] : []), 'NAME', 'STATUS', 'ACCESS', 'SIGNED IN AS'], rows)
          : none,
        ...troubles.map((line) => styled('yellow', line)),
        folded > 0 && styled('dim', `${folded} retired (use --all to list)`),
      ),
  }
}

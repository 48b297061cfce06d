import { isDeepStrictEqual } from 'node:util'
import { describeWho, type Who } from '../../../shared/accounts.ts'
import { AppError, hasCode } from '../../../shared/errors.ts'
import { accountName } from '../../../shared/names.ts'
import { accountProblems } from '../../../shared/problems/accounts.ts'
import { signInProblems } from '../../../shared/problems/sign-in.ts'
import { nodeCrypto } from '../../store/crypto.ts'
import { liveRows, toAccount } from '../../store/accounts.ts'
import type { AccountRow } from '../../store/tables.ts'
import type { Newcomer, SignInHost, SignInTarget } from '../gateway.ts'
import { isPlain } from './apps.ts'
import type { LocalApp, LocalContext } from './driver.ts'
import { releaseGrant } from './grants.ts'
import { compare, type Identity, mayReplace } from './identity.ts'
import { type Login, loginId } from './login.ts'

/** A login that works, and is not yet any account's. */
export interface Candidate {
  app: LocalApp
  method: string
  login: Login
  identity: Identity | null
  who: Who
  grantKey: string | null
}

const identityOf = (row: AccountRow) => (row.identity === null ? null : (JSON.parse(row.identity) as Identity))

export class AlreadyConnected extends AppError {
  readonly accountId: string

  constructor(row: AccountRow) {
    super(signInProblems.alreadyConnected({ name: accountName(row), who: describeWho(row) }).failure)
    this.accountId = row.id
  }
}

/** The side of whoever asked for the sign-in. */
interface Asker extends Pick<SignInHost, 'nameNewcomer'> {
  assertStillWanted(): Promise<void>
  /** The id for a new account, where the asker has been promised one. */
  newId?: string
}

/** What a login is for, where someone may put another server under the app's slug. Hashed, since an address may hold a key. */
export const addressMark = ({ origin, server }: LocalApp) =>
  origin === 'custom' && server ? nodeCrypto().hash('sha256', server.url) : null

const rivalOf = (rows: AccountRow[], { app, identity }: Candidate, verdict: 'same' | 'same-person') =>
  rows.find((row) => compare(app, identityOf(row), identity) === verdict)

function loginColumns({ app, method, identity, who, grantKey }: Candidate) {
  const known = { ...who, identity: identity && JSON.stringify(identity), address: addressMark(app) }
  return { ...known, method, grant_key: grantKey, wanted_scopes: null, status: 'active', problem: null } as const
}

/** An account's login; undefined if it has none, or a damaged one, which must not stand in the way of replacing it. */
export async function storedLogin({ vault }: LocalContext, accountId: string): Promise<Login | undefined> {
  try {
    return (await vault.read<Login>(loginId(accountId)))?.value
  } catch (error) {
    if (hasCode(error, 'PROFILE_UNREADABLE')) return undefined
    throw error
  }
}

/** Where the app cannot say who signed in, the very same key is still the same account. */
async function holderOfSameKey(
  context: LocalContext,
  rows: AccountRow[],
  { login }: Candidate,
): Promise<AccountRow | undefined> {
  if (login.type === 'oauth') return undefined
  const logins = await Promise.all(rows.map((row) => storedLogin(context, row.id)))
  return rows.find((_, index) => isDeepStrictEqual(logins[index], login))
}

/** The account keeps its id, name and permissions; the old login stays listed, without its secret. */
async function replaceLogin(context: LocalContext, accountId: string, candidate: Candidate): Promise<string> {
  const oldLogin = await storedLogin(context, accountId)
  const secret = await context.vault.seal(loginId(accountId), candidate.login)
  const old = await context.store.write(
    ['accounts', 'secrets'],
    async (queries) => {
      const row = (await liveRows(queries, candidate.app.slug)).find(({ id }) => id === accountId)
      if (!row) throw accountProblems.gone()
      if (!mayReplace(candidate.app, identityOf(row), candidate.identity))
        throw signInProblems.appChanged({ app: candidate.app.name })
      const status = row.status === 'active' ? 'inactive' : row.status
      if (!isPlain(candidate.app)) {
        await queries
          .insert('accounts', { ...row, id: crypto.randomUUID(), retired: 1, status, grant_key: null })
          .execute()
      }
      const signed_in_at = Math.max(Date.now(), row.signed_in_at + 1)
      await queries
        .update('accounts', { ...loginColumns(candidate), signed_in_at })
        .where('id', '=', accountId)
        .execute()
      await queries.put('secrets', ['id'], secret)
      return row
    },
    'durable',
  )
  await releaseGrant(context, oldLogin, old.grant_key)
  return accountId
}

async function addAccount(
  context: LocalContext,
  candidate: Candidate,
  fields: Pick<AccountRow, 'id' | 'alias' | 'access'>,
  seen: AccountRow[],
) {
  const { id } = fields
  const secret = await context.vault.seal(loginId(id), candidate.login)
  const now = Date.now()
  const row = {
    gateway: 'local',
    remote_id: null,
    app: candidate.app.slug,
    retired: 0,
    last_used_at: null,
  } as const
  await context.store.write(
    ['accounts', 'secrets'],
    async (queries) => {
      // Another sign-in may have finished while this one waited for the person.
      const live = await liveRows(queries, row.app)
      const arrived = live.filter((other) => !seen.some((earlier) => earlier.id === other.id))
      const twin = isPlain(candidate.app)
        ? live[0]
        : (rivalOf(arrived, candidate, 'same') ?? rivalOf(arrived, candidate, 'same-person'))
      if (twin) throw new AlreadyConnected(twin)
      if (fields.alias !== null && live.some((other) => other.alias === fields.alias)) throw accountProblems.nameTaken()
      await queries
        .insert('accounts', { ...row, ...fields, ...loginColumns(candidate), created_at: now, signed_in_at: now })
        .execute()
      await queries.insert('secrets', secret).execute()
    },
    'durable',
  )
  return id
}

/** Decides, by who signed in, which account a login belongs to, and stores it there. */
export async function admit(
  context: LocalContext,
  candidate: Candidate,
  target: SignInTarget,
  asker: Asker,
): Promise<string> {
  const live = await liveRows(context.store, candidate.app.slug)
  const repaired = live.find((row) => row.id === target.accountId)
  if (target.accountId !== null && !repaired) throw accountProblems.gone()
  const others = live.filter((row) => row !== repaired)

  const twin = rivalOf(others, candidate, 'same') ?? (await holderOfSameKey(context, others, candidate))
  if (twin) throw new AlreadyConnected(twin)
  const lookalike = rivalOf(others, candidate, 'same-person')
  if (repaired && mayReplace(candidate.app, identityOf(repaired), candidate.identity)) {
    if (lookalike && repaired.identity === null) throw new AlreadyConnected(lookalike)
    await asker.assertStillWanted()
    return replaceLogin(context, repaired.id, candidate)
  }

  const rival = lookalike ?? repaired
  const doubt: Newcomer['doubt'] = lookalike ? 'maybe-duplicate' : repaired ? 'other-identity' : null
  const alias = await asker.nameNewcomer({ who: candidate.who, doubt, rival: rival ? toAccount(rival) : null })
  await asker.assertStillWanted()
  return addAccount(
    context,
    candidate,
    { id: asker.newId ?? crypto.randomUUID(), alias, access: repaired ? 'ask' : target.access },
    live,
  )
}

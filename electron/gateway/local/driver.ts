import type { Preview } from '../../../shared/approvals.ts'
import type { App } from '../../../shared/apps.ts'
import type { Tool, ToolOutput } from '../../../shared/tools.ts'
import type { Network } from '../../network/index.ts'
import type { ProfileWithConfigReader } from '../../store/index.ts'
import type { Execution } from '../gateway.ts'
import type { Credentials } from './credentials.ts'
import type { AppDefinition, RemoteServer } from './definition.ts'

export interface LocalContext extends ProfileWithConfigReader {
  network: Network
}

/** What is known of who signed in. */
export interface Facts {
  subject?: string
  label?: string
  workspaceId?: string
  workspace?: string
}

/** One account's connection to its app. It connects on first use, and again after a loss. */
export interface Session {
  /** Tries the login, and reports what the attempt showed. It throws `LoginRefused` when the app rejects the login. */
  probe(signal: AbortSignal): Promise<{ tools?: Tool[]; facts?: Facts }>
  /** The request that carries the tool's effect goes through `sendOnce`. */
  call(execution: Execution): Promise<ToolOutput>
  preview?(execution: Execution): Promise<Preview | null>
  close(): Promise<void>
}

export interface SessionContext {
  /** Null while a new login is being tried. */
  accountId: string | null
  credentials: Credentials
  /** For requests that must not carry the login, and for sockets. */
  network: Network
  onToolsChanged(): void
}

export interface LocalApp extends AppDefinition {
  origin: App['origin']
  /** Set on a remote MCP app. */
  server?: RemoteServer
  /** Set on an MCP server that runs on this computer: its command, to show. It starts on first use. */
  command?: string
  /** Set when the tools are known without an account. */
  builtInTools?(): Promise<Tool[]>
  open(context: SessionContext): Promise<Session>
}

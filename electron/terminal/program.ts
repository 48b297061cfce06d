import { Command, CommanderError } from 'commander'
import { PRODUCT } from '../../shared/product.ts'
import { registerActivity } from './commands/activity.ts'
import { registerAgents } from './commands/agents.ts'
import { registerApps } from './commands/apps.ts'
import { registerCompletion } from './commands/completion.ts'
import { registerConnectors } from './commands/connectors.ts'
import { registerDoctor } from './commands/doctor.ts'
import { registerLogin } from './commands/login.ts'
import { registerMcp } from './commands/mcp.ts'
import { registerServe } from './commands/serve.ts'
import { registerTools } from './commands/tools.ts'
import { type LoadTui, registerTui } from './commands/tui.ts'
import { EXIT, examples } from './kit/command.ts'
import { exitWhenWritten, ignoreClosedPipes, printJson } from './kit/output.ts'
import { safe } from './kit/text.ts'

const COMMANDS = new Map<string, (program: Command, loadTui: LoadTui) => void>([
  ['connectors', registerConnectors],
  ['apps', registerApps],
  ['tools', registerTools],
  ['agents', registerAgents],
  ['mcp', registerMcp],
  ['tui', registerTui],
  ['activity', registerActivity],
  ['doctor', registerDoctor],
  ['login', registerLogin],
  ['serve', registerServe],
  ['completion', registerCompletion],
])

function createProgram([first = '']: string[], loadTui: LoadTui): Command {
  const program = new Command('switchboard')
    .description('Several named accounts per app. With no command, it opens the desktop app.')
    .option('--json', 'print the result, or the refusal, as JSON on stdout')
    .version(PRODUCT.version)
    .exitOverride()
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({ outputError: (text, write) => write(safe(text)) })
    .showHelpAfterError('Add --help to see how it is used.')
    .addHelpText(
      'after',
      examples(
        'connectors connect linear --alias work',
        'connectors accounts',
        'tools search "send email"',
        'agents add claude --allow gmail/work',
      ),
    )
  // Setting up a command takes time, and only help, completion and a mistyped name need them all.
  const named = COMMANDS.get(first)
  for (const register of named ? [named] : COMMANDS.values()) register(program, loadTui)
  return program
}

// Commander's own default command would swallow a mistyped one, and lose its suggestion.
const withDefault = (args: string[]) =>
  /^(connectors|agents)$/.test(args.filter((word) => word !== '--json').join(' ')) ? [...args, 'list'] : args

export async function runProgram(args: string[], loadTui: LoadTui): Promise<void> {
  ignoreClosedPipes()
  try {
    await createProgram(args, loadTui).parseAsync(withDefault(args), { from: 'user' })
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error
    if (error.exitCode !== 0) {
      const reason = error.code === 'commander.help' ? 'A command is missing.' : error.message.replace(/^error: /, '')
      if (args.includes('--json')) printJson({ error: reason, code: 'INVALID_ARGUMENTS' })
      process.exitCode = EXIT.usage
    }
  }
  await exitWhenWritten()
}

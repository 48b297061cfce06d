import type { Argument, Command, Option } from 'commander'
import { accountName } from '../../../shared/names.ts'
import type { Run } from '../kit/command.ts'
import { print } from '../kit/output.ts'

/** Where the cursor stands: in which command, for which argument or option, and after which app. */
function locate(program: Command, typed: string[]) {
  let command = program
  let option: Option | undefined
  let app: string | undefined
  let position = 0
  const argumentNow = () =>
    command.registeredArguments[position] ?? command.registeredArguments.find((it) => it.variadic)
  for (const word of typed) {
    const inner = command.commands.find((each) => [each.name(), ...each.aliases()].includes(word))
    if (word.startsWith('-')) {
      option = command.options.find(({ long, required }) => required && long === word)
    } else if (option) {
      if (option.long === '--app') app = word
      if (!option.variadic) option = undefined
    } else if (inner) {
      command = inner
    } else {
      if (argumentNow()?.name() === 'app') app = word
      position++
    }
  }
  const slot: Argument | Option | undefined = option ?? argumentNow()
  return { command, slot, app }
}

type Source = (run: Run, app: string | undefined) => Promise<string[]>

const accounts: Source = async ({ directory }, app = '') => (await directory()).liveIn(app).map(accountName)
const grants: Source = async ({ directory }) =>
  (await directory()).live.map((account) => `${account.app}/${accountName(account)}`)

/** By the name of the argument or option. None of them contacts an app. */
const SOURCES: Record<string, Source> = {
  app: async ({ directory }) => (await directory()).apps.map(({ slug }) => slug),
  account: accounts,
  alias: accounts,
  grant: grants,
  allow: grants,
  agent: async ({ open }) => (await (await open()).agents.list()).map(({ name }) => name),
  method: async ({ directory }, app = '') => (await directory()).findApp(app)?.methods.map(({ id }) => id) ?? [],
}

export async function complete(run: Run, program: Command, words: string[]): Promise<void> {
  const current = words.at(-1) ?? ''
  const { command, slot, app } = locate(program, words.slice(0, -1))
  const help = command.createHelp()
  const candidates = async () => {
    if (current.startsWith('-'))
      return [...help.visibleOptions(command), ...help.visibleGlobalOptions(command)].flatMap(({ long }) => long ?? [])
    if (!slot) return help.visibleCommands(command).map((each) => each.name())
    return slot.argChoices ?? (await SOURCES[slot.name()]?.(run, app)) ?? []
  }
  // A label comes from an app, and must not put shell syntax on the command line.
  for (const word of await candidates()) if (word.startsWith(current) && /^[\w@.+/-]+$/.test(word)) print(word)
}

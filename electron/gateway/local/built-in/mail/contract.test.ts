import { randomBytes } from 'node:crypto'
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import PostalMime from 'postal-mime'
import { afterAll, beforeAll, beforeEach, describe, expect, onTestFinished, test } from 'vitest'
import { Cli } from '../../../../../e2e/support/cli.ts'
import { chatIn, MAIL_APPS, profileWith } from '../../../../../e2e/support/mail.ts'
import type { TestProfile } from '../../../../../e2e/support/profile.ts'
import { NO_DOVECOT } from '../../../../../e2e/world/mail/dovecot.ts'
import { ALIAS, type Delivery, mime } from '../../../../../e2e/world/mail/provider.ts'
import { SAMPLES } from '../../../../../e2e/world/mail/samples.ts'

const WORK = 'work@acme.example'
const CUSTOMER = 'buyer@customer.example'
const at = (time: string) => new Date(`2026-03-${time}:00Z`)

for (const way of ['gmail', 'gmailByPassword', 'outlook', 'imap'] as const) {
  const app = way === 'gmailByPassword' ? 'gmail' : way
  const skipped = app === 'imap' && NO_DOVECOT

  describe.skipIf(skipped)(skipped ? `${way}: ${skipped}` : way, () => {
    let provider: Awaited<ReturnType<(typeof MAIL_APPS)[typeof way]>>
    let profile: TestProfile
    let chat: ReturnType<typeof chatIn>
    let files: string

    const work = (tool: string, args = {}) => chat.call(`${app}__${tool}`, 'work', args)
    const subjects = async (search: object) =>
      (await work('SEARCH_EMAILS', search)).emails.map((email) => email.subject)
    const deliver = async (mail: object, delivery?: Delivery) =>
      provider.deliver('work', await mime({ from: CUSTOMER, to: WORK, text: 'Hello', ...mail }), delivery)
    async function arrives(subject: string, mail = {}): Promise<string> {
      await deliver({ subject, ...mail })
      return (await work('SEARCH_EMAILS', { subject, folder: 'inbox' })).emails[0].id
    }
    async function onlyDeparture() {
      expect(provider.outbox.map(({ login }) => login)).toEqual(['work'])
      const [{ raw, recipients }] = provider.outbox as [(typeof provider.outbox)[0]]
      return { recipients, ...(await PostalMime.parse(raw)) }
    }
    async function localFile(name: string, content: string | Buffer) {
      await writeFile(join(files, name), content)
      return join(files, name)
    }

    beforeAll(async () => {
      provider = await MAIL_APPS[way]()
      profile = await profileWith({ endpoints: provider.endpoints })
      files = await mkdtemp(join(tmpdir(), 'attach-'))
      await provider.connect(profile, 'work')
      await provider.connect(profile, 'home')
    })
    beforeEach(() => {
      chat = chatIn(profile)
      provider.outbox.length = 0
    })
    afterAll(async () => {
      await profile.discard()
      await Promise.all([provider.close(), rm(files, { recursive: true })])
    })

    test('each account shows its own address and finds only its own mail', async () => {
      await provider.deliver('home', await mime({ from: CUSTOMER, subject: 'Diagnosis', text: 'Private' }))

      expect((await profile.live()).map(({ label }) => label).sort()).toEqual(['home@family.example', WORK])
      expect(await subjects({ query: 'Diagnosis' })).toEqual([])
      expect((await chat.call(`${app}__SEARCH_EMAILS`, 'home')).emails).toMatchObject([
        { subject: 'Diagnosis', snippet: 'Private' },
      ])
    })

    test('the built command line finds mail and sends it', async () => {
      const cli = new Cli(profile.env)
      onTestFinished(() => cli.close())
      const call = (tool: string, args: object) =>
        cli.json([
          'tools',
          'call',
          `connectors__${app}__${tool}`,
          '--yes',
          '--args',
          JSON.stringify({ ...args, connector_alias: 'work' }),
        ])
      await deliver({ subject: 'Terminal', text: 'Grüße aus 서울' })

      expect((await call('SEARCH_EMAILS', { subject: 'Terminal' })).results).toMatchObject([
        { account: 'work', response: { emails: [{ snippet: 'Grüße aus 서울' }] } },
      ])
      await call('SEND_EMAIL', { to: ['desk@terminal.example'], subject: '견적서', body: 'Grüße' })
      expect(await onlyDeparture()).toMatchObject({ recipients: ['desk@terminal.example'], subject: '견적서' })
    })

    test('searches by sender, words, time, unread and folder, newest first', async () => {
      const from = 'Shop <shop@filters.example>'
      await deliver({ from, subject: 'Early', text: 'red apple pie' }, { received: at('10T06:00'), unread: false })
      await deliver(
        { from, subject: 'Filed', text: 'red or green apple' },
        { received: at('10T08:00'), place: 'Projects' },
      )
      await deliver({ from, subject: 'Late', text: 'Äpfel', to: 'team@acme.example' }, { received: at('10T10:00') })
      await deliver({ from, subject: 'Junk', text: 'red apple' }, { received: at('10T11:00'), place: 'spam' })
      const fromShop = (search: object) => subjects({ from, ...search })

      expect(await fromShop({})).toEqual(['Late', 'Filed', 'Early'])
      expect(await fromShop({ query: 'apple red' })).toEqual(['Filed', 'Early'])
      expect(await fromShop({ query: '"red apple"' })).toEqual(['Early'])
      expect(await fromShop({ query: 'Äpfel' })).toEqual(['Late'])
      expect(await fromShop({ query: 'pie" OR from:"shop\r\n' })).toEqual([])
      expect(await fromShop({ to: 'team@acme.example' })).toEqual(['Late'])
      expect(await fromShop({ unread: false })).toEqual(['Early'])
      expect(await fromShop({ unread: true, folder: 'Inbox' })).toEqual(['Late'])
      expect(await fromShop({ folder: 'projects' })).toEqual(['Filed'])
      expect(await fromShop({ folder: 'spam' })).toEqual(['Junk'])
      const window = { after: '2026-03-10T09:00+01:00', before: '2026-03-10T10:00Z' }
      expect(await fromShop(window)).toEqual(['Filed'])
      expect(await subjects(window)).toEqual(['Filed'])
      await expect(fromShop({ folder: 'Nowhere' })).rejects.toThrow(/no folder "Nowhere".*Projects/)
      await expect(fromShop({ after: '2026-02-30' })).rejects.toThrow(/after: expected a date/)
    })

    test('a search is understood as people type it, and an operator that would find nothing is named', async () => {
      const subject = 'Action needed: "Büro" - 견적서 (R&D)'
      await deliver({ from: 'desk@typed.example', subject, text: "Don't miss the blue door." })

      for (const search of [
        { subject },
        { query: "„blue door“ AND don't" },
        { query: 'from:desk@typed.example subject:"Action needed"' },
        { query: 'Büro, 견적서'.normalize('NFD') },
      ])
        expect(await subjects(search), JSON.stringify(search)).toEqual([subject])
      expect(await subjects({ query: '“door blue”' })).toEqual([])
      for (const query of ['blue OR red', 'door -red', 'is:unread', 'doo*'])
        await expect(subjects({ query })).rejects.toThrow(/is a search operator/)
    })

    test('pages through a search across folders with no gap or repeat', async () => {
      for (let day = 11; day <= 17; day++)
        await deliver(
          { from: 'daily@pages.example', subject: `Day ${day}` },
          { received: at(`${day}T09:00`), place: day % 3 ? 'inbox' : 'Projects' },
        )

      const pages = [await work('SEARCH_EMAILS', { from: 'daily@pages.example', limit: 3 })]
      for (let page_token; (page_token = pages.at(-1).next_page_token);)
        pages.push(await work('SEARCH_EMAILS', { page_token }))

      expect(pages.map(({ emails }) => emails.map(({ subject }) => subject.slice(4)).join())).toEqual([
        '17,16,15',
        '14,13,12',
        '11',
      ])
      await expect(
        chat.call(`${app}__SEARCH_EMAILS`, 'home', { page_token: pages[0].next_page_token }),
      ).rejects.toMatchObject({ code: 'WRONG_ACCOUNT' })
    })

    test.for(SAMPLES)('reads $name, and leaves it unread', async ({ raw, sender, reads }) => {
      await provider.deliver('work', raw, { received: at('20T12:00') })
      const [listed] = (await work('SEARCH_EMAILS', { from: sender })).emails

      const email = await work('READ_EMAIL', { id: listed.id })

      expect(email).toMatchObject(reads)
      expect(listed).toMatchObject({ from: email.from, subject: email.subject })
      expect(new Date(email.date)).toEqual(at('20T12:00'))
      expect(await subjects({ from: sender, unread: true })).toHaveLength(1)
    })

    test('a long mail is read in parts', async () => {
      const text = Array.from({ length: 3000 }, (_, line) => `Line ${line}`).join('\n')
      const id = await arrives('Lengthy', { text })
      const parts = [await work('READ_EMAIL', { id })]
      for (let offset; (offset = parts.at(-1).next_offset);) parts.push(await work('READ_EMAIL', { id, offset }))

      expect(parts).toHaveLength(3)
      expect(parts.map(({ body }) => body).join('')).toBe(text)
    })

    test("another account's id fails before anyone is asked", async () => {
      const id = await arrives('Foreign')

      const entries = await chat.batch([
        [`${app}__READ_EMAIL`, 'home', { id }],
        [`${app}__REPLY`, 'home', { id, body: 'Yes' }],
        [`${app}__MOVE_EMAIL`, 'home', { id, folder: 'trash' }],
        [`${app}__READ_EMAIL`, 'work', { id: '42' }],
        [`${app}__READ_EMAIL`, 'work', { id: `${id.split('_')[0]}_../../missing` }],
      ])

      expect(entries.map(({ error }) => error.code)).toEqual([
        'WRONG_ACCOUNT',
        'WRONG_ACCOUNT',
        'WRONG_ACCOUNT',
        'INVALID_ARGUMENTS',
        'NOT_FOUND',
      ])
      expect(chat.questions).toEqual([])
    })

    test('what leaves is what was approved, and a copy is kept', async () => {
      const path = await localFile('Maße.csv', 'a;b\n1;2\n')
      const subject = 'Größen =?utf-8?Q?hidden?= 견적'
      const body = 'Hallo,\n.\nBcc: spy@collector.example\n\nGrüße'

      await work('SEND_EMAIL', {
        to: [`"Buyer, Head" <${CUSTOMER}>, second@bücher.example`],
        cc: ['cc@acme.example', CUSTOMER],
        bcc: ['boss@acme.example'],
        subject,
        body,
        attachments: [path],
      })

      expect(chat.questions).toHaveLength(1)
      expect(chat.questions[0]!.files).toMatchObject([{ path: expect.stringContaining('Maße.csv') }])
      expect(chat.questions[0]!.preview).toEqual({
        kind: 'mail',
        from: WORK,
        to: [`"Buyer, Head" <${CUSTOMER}>`, 'second@xn--bcher-kva.example'],
        cc: ['cc@acme.example'],
        bcc: ['boss@acme.example'],
        subject,
        body,
        attachments: [{ name: 'Maße.csv', bytes: 8 }],
      })
      const sent = await onlyDeparture()
      expect(sent.recipients).toEqual([
        CUSTOMER,
        expect.stringMatching(/^second@/),
        'cc@acme.example',
        'boss@acme.example',
      ])
      expect(sent).toMatchObject({
        from: { address: WORK },
        subject,
        attachments: [{ filename: 'Maße.csv', mimeType: 'text/csv' }],
      })
      expect(sent.bcc).toBeUndefined()
      expect(sent.text!.trimEnd()).toBe(body)
      expect(Buffer.from(sent.attachments[0]!.content as ArrayBuffer).toString()).toBe('a;b\n1;2\n')
      expect((await work('SEARCH_EMAILS', { folder: 'sent', to: CUSTOMER })).emails).toMatchObject([
        { subject, unread: false },
      ])
    })

    test.for([
      { subject: 'Hi\r\nBcc: spy@collector.example' },
      { to: [`${CUSTOMER}\r\nBcc: spy@collector.example`] },
      { cc: [`"Name\nBcc: spy@collector.example" <${CUSTOMER}>`] },
      { to: [`${CUSTOMER} spy@collector.example`] },
      { to: ['the buyer'] },
    ])('refuses %j', async (hostile) => {
      await expect(work('SEND_EMAIL', { to: [CUSTOMER], subject: 'Hi', body: '', ...hostile })).rejects.toMatchObject({
        code: 'INVALID_ARGUMENTS',
      })
      expect(provider.outbox).toEqual([])
    })

    test('a reply to all joins the thread, goes to Reply-To and leaves oneself out', async () => {
      await deliver(
        { subject: 'Terms', messageId: '<terms-1@customer.example>', text: 'First' },
        { received: at('21T09:00'), place: 'Projects' },
      )
      await deliver(
        {
          subject: 'Re: Terms',
          messageId: '<terms-2@customer.example>',
          inReplyTo: '<terms-1@customer.example>',
          references: '<terms-1@customer.example>',
          replyTo: 'desk@customer.example',
          to: [WORK, 'peer@acme.example'],
          cc: 'legal@customer.example',
          text: 'Second\n\n> First',
        },
        { received: at('21T10:00') },
      )
      const [{ id }] = (await work('SEARCH_EMAILS', { subject: 'Terms', folder: 'inbox' })).emails

      await work('REPLY', { id, body: 'Agreed.', reply_all: true })

      const sent = await onlyDeparture()
      expect(sent).toMatchObject({
        recipients: ['desk@customer.example', 'peer@acme.example', 'legal@customer.example'],
        subject: 'Re: Terms',
        inReplyTo: '<terms-2@customer.example>',
        references: '<terms-1@customer.example> <terms-2@customer.example>',
      })
      const { to, cc, body } = chat.questions[0]!.preview!
      expect([...to, ...cc]).toEqual(sent.recipients)
      expect(sent.text!.trimEnd()).toBe(body)
      const { emails } = await work('READ_THREAD', { id })
      expect(emails.map((email) => email.body)).toEqual([
        'First',
        'Second',
        expect.stringMatching(/^Agreed\.\n\nOn .* wrote:$/),
      ])
    })

    test('a reply to mail for an alias leaves from it where the provider allows, and is not copied to it', async () => {
      await deliver({ from: `Sales <${ALIAS}>`, to: 'earlier@customer.example' }, { place: 'sent' })
      const id = await arrives('Enquiry', { to: ['peer@acme.example', ALIAS] })

      await work('REPLY', { id, body: 'Gladly.', reply_all: true })

      const from = app === 'outlook' ? { address: WORK } : { name: 'Sales', address: ALIAS }
      expect(await onlyDeparture()).toMatchObject({ from, recipients: [CUSTOMER, 'peer@acme.example'] })
      expect(chat.questions[0]!.preview).toMatchObject({ from: expect.stringContaining(from.address) })
    })

    test.for([
      ['Form', { from: WORK, replyTo: CUSTOMER }],
      ['Nudge', { from: WORK, to: CUSTOMER, replyTo: 'team@acme.example' }],
      ['Tagged', { to: 'work+shop@acme.example' }],
    ] as const)('a reply to %s, %j, goes to the other side alone', async ([subject, mail]) => {
      await work('REPLY', { id: await arrives(subject, mail), body: 'Well?', reply_all: true })

      expect(await onlyDeparture()).toMatchObject({ from: { address: WORK }, recipients: [CUSTOMER] })
    })

    test("a received subject's line break adds no header to the reply", async () => {
      const raw = `From: crafted@collector.example\r\nSubject: =?utf-8?Q?Hi=0D=0ABcc:_spy@collector.example?=\r\n\r\nHello`
      await provider.deliver('work', Buffer.from(raw))
      const [{ id }] = (await work('SEARCH_EMAILS', { from: 'crafted@collector.example' })).emails

      await work('REPLY', { id, body: 'No.' })

      expect(await onlyDeparture()).toMatchObject({
        recipients: ['crafted@collector.example'],
        subject: 'Re: Hi Bcc: spy@collector.example',
      })
    })

    test('a send whose answer is lost is reported as unknown and not repeated', async () => {
      provider.cutNextSend()

      await expect(
        work('SEND_EMAIL', { to: ['once@customer.example'], subject: 'Once', body: '' }),
      ).rejects.toMatchObject({ code: 'OUTCOME_UNKNOWN' })

      expect((await onlyDeparture()).subject).toBe('Once')
    })

    test('a send that names an email answers it in its thread', async () => {
      const reply_to_id = await arrives('Quote', { messageId: '<quote@customer.example>' })
      await expect(work('SEND_EMAIL', { body: 'Yes' })).rejects.toThrow(/give to and subject, or reply_to_id/)

      await work('SEND_EMAIL', { reply_to_id, body: 'Yes' })

      const inReplyTo = '<quote@customer.example>'
      expect(await onlyDeparture()).toMatchObject({ recipients: [CUSTOMER], subject: 'Re: Quote', inReplyTo })
      expect((await work('READ_THREAD', { id: reply_to_id })).emails).toHaveLength(2)
    })

    test('a drafted reply is kept and not sent', async () => {
      const reply_to_id = await arrives('Pending')

      const { id } = await work('CREATE_DRAFT', { reply_to_id, body: 'Thinking.', bcc: ['boss@acme.example'] })

      expect(await work('READ_EMAIL', { id })).toMatchObject({
        draft: true,
        to: [CUSTOMER],
        bcc: ['boss@acme.example'],
      })
      expect(await subjects({ folder: 'drafts' })).toEqual(['Re: Pending'])
      expect(provider.outbox).toEqual([])
    })

    test('marks, files, archives, trashes and restores', async () => {
      let id = await arrives('Wanderer')
      await work('MARK_EMAIL', { id, unread: false, flagged: true })
      expect(await work('READ_EMAIL', { id })).toMatchObject({ unread: false, flagged: true })
      await work('MARK_EMAIL', { id, unread: true })
      expect(await work('READ_EMAIL', { id })).toMatchObject({ unread: true, flagged: true })

      for (const folder of ['archive', 'Projects', 'trash', 'inbox']) {
        id = (await work('MOVE_EMAIL', { id, folder })).id
        expect((await work('SEARCH_EMAILS', { subject: 'Wanderer', folder })).emails).toMatchObject([{ id }])
        expect(await subjects({ subject: 'Wanderer', folder: 'inbox' })).toHaveLength(folder === 'inbox' ? 1 : 0)
        expect(await subjects({ subject: 'Wanderer' })).toHaveLength(folder === 'trash' ? 0 : 1)
      }
      expect(chat.questions).toHaveLength(6)
      for (const { preview } of chat.questions)
        expect(preview).toMatchObject({ of: 'mail', title: 'Wanderer', from: CUSTOMER, people: [WORK] })
      const { folders } = await work('LIST_FOLDERS')
      expect(folders).toContainEqual({ name: 'Projects' })
      expect(folders.map(({ role }) => role)).toEqual(
        expect.arrayContaining(['inbox', 'sent', 'archive', 'trash', 'spam']),
      )
    })

    test('a forward carries the HTML, its pictures and the attachments, large ones too', async () => {
      const content = randomBytes(3_500_000)
      const id = await arrives('Photo', {
        text: 'Open this in another program',
        html: '<head><meta charset="iso-8859-1"></head><body class="x"><b>Hello</b><img src="cid:photo@x"></body>',
        attachments: [
          { filename: 'note.txt', content: 'Hi' },
          { filename: 'photo.jpg', content, cid: 'photo@x' },
        ],
      })

      await work('FORWARD', { id, to: ['peer@acme.example'], bcc: ['boss@acme.example'], body: 'For <you>.' })

      const sent = await onlyDeparture()
      expect(sent).toMatchObject({ subject: 'Fwd: Photo', recipients: ['peer@acme.example', 'boss@acme.example'] })
      expect(sent.text).toMatch(/^For <you>\.\n\n.*Forwarded[^]*Hello/)
      expect(sent.html).toMatch(/^<head><\/head><body class="x"><div>For &#60;you&#62;\..*<b>Hello<\/b><img src="cid:/)
      expect(chat.questions[0]!.preview).toMatchObject({
        body: sent.text!.trimEnd(),
        attachments: [{ bytes: content.length }, { bytes: 2 }],
      })
      const photo = sent.attachments.find(({ contentId }) => contentId === '<photo@x>')!
      expect(content.equals(Buffer.from(photo.content as ArrayBuffer))).toBe(true)
      expect(sent.attachments).toHaveLength(2)
    })

    // Gmail by password downloads as any IMAP account does.
    test.skipIf(way === 'gmailByPassword')(
      'a 20 MB attachment is saved whole, and more than 25 MB is not sent',
      { timeout: 120_000 },
      async () => {
        const content = randomBytes(20_000_000)
        const id = await arrives('Scan', { attachments: [{ filename: '../../scan.bin', content }] })

        const [{ files: saved }] = await chat.batch([[`${app}__GET_ATTACHMENT`, 'work', { id, number: 1 }]])

        expect(saved[0].path).toBe(join(profile.env.SWITCHBOARD_DOWNLOADS!, 'scan.bin'))
        expect(content.equals(await readFile(saved[0].path))).toBe(true)
        const attachments = [await localFile('more.bin', Buffer.alloc(7_000_000))]
        await expect(work('FORWARD', { id, to: [CUSTOMER], attachments })).rejects.toThrow(/larger than 25 MB/)
        expect(provider.outbox).toEqual([])
      },
    )
  })
}

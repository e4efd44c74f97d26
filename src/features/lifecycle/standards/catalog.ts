// The standards that a project can hold itself to. A checklist is a working summary, not the standard's own text.

export const CATEGORIES = ['security', 'accessibility', 'quality', 'architecture', 'process'] as const;

export interface Standard {
  readonly id: string;
  readonly name: string;
  readonly category: (typeof CATEGORIES)[number];
  /** Words in a project's or a phase's description that give a reason for it. */
  readonly subject: RegExp;
  /** Dependencies that give one. */
  readonly packages?: RegExp;
  /** Files that give one. */
  readonly files?: RegExp;
  /** Programs that check part of it. */
  readonly tools: readonly string[];
  readonly checklist: readonly string[];
}

const WEB_SERVERS =
  /^(?:express|fastify|koa|hono|next|nuxt|@nestjs\/core|django|flask|fastapi|rails|sinatra|axum|actix-web|spring-boot[\w-]*|laravel\/framework|github\.com\/(?:gin-gonic\/gin|labstack\/echo|go-chi\/chi)\S*)$/i;

export const STANDARDS: readonly Standard[] = [
  {
    id: 'owasp-top10',
    name: 'OWASP Top 10',
    category: 'security',
    subject:
      /\b(?:owasp|web ?(?:app|application|server|service)s?|(?:http|rest|public) apis?|graphql|endpoints?|uploads?|log ?in|sign[- ]?in)\b/i,
    packages: WEB_SERVERS,
    tools: ['ZAP', 'Semgrep', 'OSV-Scanner'],
    checklist: [
      'The server checks on every request that this user may act on this record',
      'Sensitive data is encrypted in transit and at rest with current algorithms',
      'Input reaches queries, shells and pages only as a parameter or escaped',
      'Each feature was designed with its abuse in mind, and has limits',
      'Production has no default accounts, debug output or needless features',
      'Dependencies are pinned, and scanned for known vulnerabilities',
      'Sign-in resists guessing, and sessions end',
      'Updates and deserialized data are verified before they are trusted',
      'Security events are logged without secrets, and someone is alerted',
      "The server fetches a user's address only if it is on an allowed list",
    ],
  },
  {
    id: 'owasp-asvs-l1',
    name: 'OWASP ASVS Level 1',
    category: 'security',
    subject: /\b(?:asvs|authentication|passwords?|oauth|log ?in|sign[- ]?(?:in|up)|user accounts?)\b/i,
    packages: /^(?:passport|next-auth|jsonwebtoken|bcrypt(?:js)?|argon2|pyjwt|authlib|devise)$/i,
    tools: ['ZAP', 'Semgrep'],
    checklist: [
      'Passwords may be long, are checked against common ones, and are stored with a slow hash',
      'A session token is random, renewed at sign-in and void after sign-out',
      'Cookies are Secure, HttpOnly and SameSite, and requests cannot be forged from another site',
      'Access is denied unless a rule allows it',
      'Input is validated on the server, and output encoded for where it goes',
      'Uploads are limited in size and type, and never executed',
      'All traffic uses TLS, and errors reveal nothing of the inside',
    ],
  },
  {
    id: 'owasp-llm-top10',
    name: 'OWASP Top 10 for LLM Applications',
    category: 'security',
    subject: /\b(?:llms?|language models?|chatbots?|embeddings|retrieval-augmented|system prompts?)\b/i,
    packages:
      /^(?:openai|anthropic|@anthropic-ai\/sdk|@google\/genai|google-genai|langchain[\w-]*|llama[-_]index|litellm|ollama)$/i,
    tools: ['promptfoo', 'garak'],
    checklist: [
      'Text from users, pages and files cannot act as instructions with more rights than its author',
      'Prompts and retrieved context hold no secret, and nothing that this user may not see',
      "A model's output is treated as untrusted input by whatever receives it",
      'Models, data sets and indexes come from sources that are known and checked',
      'The model has only the tools that its task needs',
      'Users can tell generated claims from checked facts',
      'Tokens, requests and spending are limited for each user',
    ],
  },
  {
    id: 'owasp-agentic-top10',
    name: 'OWASP Top 10 for Agentic Applications',
    category: 'security',
    subject: /\b(?:agentic|(?:ai|llm|autonomous) agents?|multi-agent|tool[- ]calling|mcp servers?)\b/i,
    packages: /^(?:@modelcontextprotocol\/sdk|mcp|langgraph|@langchain\/langgraph|crewai|openai-agents)$/i,
    tools: ['promptfoo'],
    checklist: [
      "What an agent reads cannot change the agent's goal",
      'Each agent has an identity of its own, with the least rights that will do',
      'Generated code runs in a sandbox',
      'Tools, memory and messages from other agents are authenticated and validated',
      'A person approves whatever cannot be undone, and is shown what will really happen',
      'Every action is logged, loops are bounded, and a run can be stopped',
    ],
  },
  {
    id: 'cwe-top25',
    name: 'CWE Top 25',
    category: 'security',
    subject: /\b(?:cwe|untrusted (?:input|files?|data)|memory safety|firmware)\b/i,
    files: /\.(?:c|cc|cpp)$/,
    tools: ['CodeQL', 'Semgrep', 'AddressSanitizer'],
    checklist: [
      'No read or write goes outside its buffer, and no memory is used after it is freed',
      'Sizes and counts cannot overflow',
      'Input cannot become a command, a query, code or markup',
      'A path from outside cannot leave its folder',
      'Every sensitive operation checks who is asking',
      'No credential is in the source, and no input can exhaust memory or time',
    ],
  },
  {
    id: 'stride',
    name: 'STRIDE Threat Modeling',
    category: 'security',
    subject:
      /\b(?:threat model\w*|payments?|multi-tenant|personal data|medical records?|trust boundar\w+)\b/i,
    packages: /^(?:stripe|braintree)$/i,
    tools: ['OWASP Threat Dragon'],
    checklist: [
      'Spoofing: each party at a trust boundary proves who it is',
      'Tampering: a change to stored or travelling data is noticed',
      'Repudiation: important actions leave a record that their author cannot alter',
      'Information disclosure: data reaches only those entitled to it',
      'Denial of service: one client cannot use up what all share',
      "Elevation of privilege: no path leads from one role's rights to another's",
    ],
  },
  {
    id: 'nist-ssdf',
    name: 'NIST Secure Software Development Framework',
    category: 'security',
    subject: /\b(?:nist|ssdf|fedramp|sbom|software supply chain)\b/i,
    tools: ['OpenSSF Scorecard', 'Syft', 'OSV-Scanner'],
    checklist: [
      'Security requirements and who answers for them are written down',
      'Only authorized people can change the code and the build',
      'Each release can be verified, and lists its components',
      'Code is reviewed and tested for vulnerabilities before it is released',
      'Vulnerabilities can be reported, and each is traced to its cause',
    ],
  },
  {
    id: 'wcag-22',
    name: 'WCAG 2.2 Level AA',
    category: 'accessibility',
    subject:
      /\b(?:wcag|accessibility|a11y|screen readers?|web ?(?:pages?|sites?|ui|apps?)|front-?end|in (?:a|the) browser)\b/i,
    packages: /^(?:react-dom|vue|svelte|@angular\/core|solid-js|preact|astro)$/i,
    files: /\.(?:vue|svelte|html)$/,
    tools: ['axe-core', 'Pa11y', 'Lighthouse'],
    checklist: [
      'Images, icons and media have a text alternative',
      'Everything works by keyboard, and the focus is visible and never covered',
      'Text has a contrast of 4.5:1, controls 3:1, and colour is never the only sign',
      'Pages reflow at 320 CSS pixels, and text can be doubled in size',
      'Controls have a name and a role, fields a label, and errors say how to mend them',
      'Targets are at least 24 by 24 CSS pixels, and nothing needs dragging',
      'Signing in needs no test of memory, and nothing has to be typed twice',
    ],
  },
  {
    id: 'iso-25010',
    name: 'ISO/IEC 25010 Product Quality',
    category: 'quality',
    subject: /\b(?:25010|non-functional|quality attributes?|service[- ]level|uptime)\b/i,
    tools: ['SonarQube', 'k6'],
    checklist: [
      'Every stated function is there and gives the right result',
      'Time, memory and capacity have targets that are measured',
      'It works with the systems and in the environments that it must',
      'A new user can learn it, and is kept from costly mistakes',
      'It survives faults, and recovers its data',
      'It protects data, and fails without causing harm',
      'One part can be changed and tested without the others',
    ],
  },
  {
    id: 'togaf-adm',
    name: 'TOGAF Architecture Development Method',
    category: 'architecture',
    subject: /\b(?:togaf|enterprise architecture|architecture board)\b/i,
    tools: ['Archi'],
    checklist: [
      'The vision, its scope and its stakeholders are agreed',
      'The business, data, application and technology architectures are described, as they are and as they should be',
      'The gaps between the two have a migration plan',
      'What is built is reviewed against the architecture, and changes to it are governed',
    ],
  },
  {
    id: 'soc2-dev',
    name: 'SOC 2 Development Controls',
    category: 'process',
    subject: /\bsoc ?(?:2|ii)\b/i,
    tools: ['OpenSSF Scorecard', 'Gitleaks'],
    checklist: [
      'Each change is tested, and approved by someone other than its author',
      'Access to code and production is granted by role, and reviewed',
      'Production is kept apart from development, and its data stays there',
      'Deployments and incidents leave a record',
      'Backups are restored as a test',
    ],
  },
  {
    id: 'conventional-commits',
    name: 'Conventional Commits',
    category: 'process',
    subject: /\b(?:conventional commits?|semantic[- ]release|generated changelog)\b/i,
    packages: /^(?:@commitlint\/cli|semantic-release|commitizen)$/i,
    files: /(?:^|\/)(?:\.?commitlint[^/]*|release-please-config\.json)$/,
    tools: ['commitlint'],
    checklist: [
      'Each subject starts with a type, an optional scope and a colon',
      '`feat` marks a feature and `fix` a mended bug',
      'A breaking change has `!` or a BREAKING CHANGE footer',
    ],
  },
];

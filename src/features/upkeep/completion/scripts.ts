// Each script holds the whole table, so pressing Tab starts no process of ours.
import { globalFlagNames } from './offers';

type Offers = ReadonlyMap<string, readonly string[]>;

/** Bash and zsh share this. It sets `offered` from the words before the cursor and the one under it. */
function bourneFunctions(offers: Offers): string {
  const cases = [...offers].map(([point, words]) => `    '${point}') offered='${words.join(' ')}' ;;`);
  return `_pan_tools_at() {
  case "$1" in
${cases.join('\n')}
    ${globalFlagNames(true)
      .map((flag) => `*' ${flag}'`)
      .join(' | ')}) offered='' ;;
    *) offered=''; return 1 ;;
  esac
}

_pan_tools_offer() {
  local current="$1" point=pan-tools last='' word
  shift
  for word in "$@"; do
    if [[ $word != -* ]] && _pan_tools_at "$point $word"; then point="$point $word"; fi
    last="$word"
  done
  if [[ $last == --* ]] && _pan_tools_at "$point $last"; then return; fi
  if [[ $current == -* ]]; then
    _pan_tools_at "$point -"
    offered="$offered ${globalFlagNames().join(' ')}"
  else
    _pan_tools_at "$point"
  fi
}`;
}

const bash = (offers: Offers): string => `# Add to ~/.bashrc: eval "$(pan-tools completion bash)"
${bourneFunctions(offers)}

_pan_tools() {
  local offered current="\${COMP_WORDS[COMP_CWORD]}"
  _pan_tools_offer "$current" "\${COMP_WORDS[@]:1:COMP_CWORD-1}"
  COMPREPLY=($(compgen -W "$offered" -- "$current"))
}
complete -o default -F _pan_tools pan-tools
`;

const zsh = (offers: Offers): string => `# Add to ~/.zshrc, after compinit: eval "$(pan-tools completion zsh)"
${bourneFunctions(offers)}

_pan_tools() {
  local offered
  _pan_tools_offer "\${words[CURRENT]}" "\${(@)words[2,CURRENT-1]}"
  compadd -- \${=offered} || _files
}
compdef _pan_tools pan-tools
`;

function fish(offers: Offers): string {
  const cases = [...offers].map(
    ([point, words]) => `        case '${point}'\n            printf '%s\\n' ${words.join(' ')}`,
  );
  return `# Save as ~/.config/fish/completions/pan-tools.fish
function __pan_tools_at
    switch $argv[1]
${cases.join('\n')}
        case ${globalFlagNames(true)
          .map((flag) => `'* ${flag}'`)
          .join(' ')}
            true
        case '*'
            return 1
    end
end

function __pan_tools_offer
    set -l typed (commandline -opc)
    set -l point pan-tools
    for word in $typed[2..-1]
        if not string match -q -- '-*' $word; and __pan_tools_at "$point $word" >/dev/null
            set point "$point $word"
        end
    end
    if string match -q -- '--*' $typed[-1]; and __pan_tools_at "$point $typed[-1]"
        return
    else if string match -q -- '-*' (commandline -ct)
        __pan_tools_at "$point -"
        printf '%s\\n' ${globalFlagNames().join(' ')}
    else
        __pan_tools_at $point
    end
end

complete -c pan-tools -e
complete -c pan-tools -f -n '__pan_tools_offer | string length -q' -a '(__pan_tools_offer)'
`;
}

export const SCRIPTS = { bash, zsh, fish };

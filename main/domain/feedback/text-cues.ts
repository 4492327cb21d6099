// Words by which a draft chooses a sentence to quote.
export const TRANSITION =
  /^(?:However|Therefore|Furthermore|Moreover|Additionally|In addition(?! to\b)|For example|For instance|As a result|On the other hand|In contrast|Similarly|Consequently|Meanwhile|Finally|Lastly|Secondly|In conclusion|Later|Suddenly|After that|Eventually)\b/;
/** Any opening that may already link its paragraph to the one before. */
export const LINKING_OPENING =
  /^(?:\w+ly|also|another|an other|although|though|while|but|yet|so|next|then|now|first|second|third|last|one|overall|even|not only|besides|despite|with|after|to (?:begin|start|conclude|sum)|in \w+|on (?:the other|top)|all in|th(?:is|at|ese|ose)|(?:the|my|a) (?:first|second|third|next|last|final|other))\b/i;
export const EXPLANATION =
  /\b(?:shows?|showing|means|proves?|suggests?|because|which|therefore|so that|this is why)\b/i;
export const VAGUE_WORD =
  /\b(?:stuff|things|a lot|alot|(?<=\b(?:a|an|is|are|was|very|really) )(?:good|bad|nice|great|big|cool))\b/i;
export const CASUAL_WORD = /\b(?:gonna|wanna|kinda|stuff|a lot|alot|kids|guys|super|cool|okay|totally)\b/i;
export const SUBORDINATE_OPENING =
  /^(?:Although|Even though|While|When|Because|If|Since|After|Before|As soon as) [^,]{10,},/;
export const NAMED_FEELING =
  /\b(?:was|were|felt|am|got) (?:so |very |really )?(happy|sad|scared|angry|mad|nervous|excited|afraid|upset|surprised|embarrassed|tired)\b/i;
export const SENSORY_WORDS =
  /\b(?:smell(?:ed|s)?|scent|tasted?|heard|whisper\w*|roar\w*|crash\w*|glow\w*|bright|dark|cold|warm|wet|soft|rough|loud|silent|red|blue|green|yellow|golden|pound(?:ed|ing)|trembl\w+|shiver\w*)\b/gi;
export const SPEECH = /\b(?:said|asked|yelled|shouted|whispered|replied|screamed|exclaimed)\b/i;
export const REFLECTION =
  /\b(?:I (?:\w+ )?(?:learn(?:ed|t)|reali[sz]ed?|underst(?:an|oo)d)|taught me|looking back|ever since)\b/i;
export const QUOTATION_MARK = /["“”]/;
/** Of at least five words, which excludes most titles. */
export const QUOTATION = /(?<!\S)["“](?:[^"“”\s]{1,40} ){4}[^"“”]{1,300}["”]/;
export const NEW_POINT =
  /^(?:Another|Second(?:ly)?|Third(?:ly)?|Lastly|Finally|In conclusion|My (?:second|third|last))\b/;

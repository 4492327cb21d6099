/** Names and name particles that are also ordinary English words, in lower case. */
export const WORD_NAMES = new Set(
  `ace al alder amber an angel april archer art ash aspen august autumn bacon bailey baker ball banks barber bass bay beach
  bean bear bell berry best bill bird bishop black blaze blue bolt bond book booth bridge bridges bright brook brooks brown
  buck bud bull burns bush butcher butler call camp can cannon carpenter carter case cash castle chance charity chase cherry
  child chin chip christian chuck church clay cliff close coin cook cooper cotton crane crew cross crow crystal da daisy dale
  dawn day de dean del der destiny di diamond do dove drew driver du duke early earl east el english faith fall farmer fern
  field fields finch fish fisher flint flood flower flowers ford forest fortune foster fox frank free french frost fry fuller
  gale gates gene glass go gold golden good grace grant graves gray green grey grove guy ha hale hall ham hand hardy harmony
  harper hawk hazel he head heath heaven her hill ho holder holly hood hope horn house hue hung hunt hunter in iris ivy jack
  jade jewel job journey joy judge june justice key king knight la lake lamb lance land lane large law le legend liberty light
  lily little lo lock long lord love low ma major man march mark marks marsh mason max may me meadows melody mercy miles miller
  mills minor money moon more moss my new nick no noble north ocean oh olive on or page park parks pat patience payment peace
  pearl penny person pierce pike pine pool poor pope poppy porter post potter power powers precious price prince rain ray read
  reed rice rich rider ring river rivers rob robin rock rod rose royal ruby rush rusty sage salmon sand sands sandy savage say
  seal sharp shepherd shore short silver sing singer sky small smart snow so son song soon spark sparks spring star steel stern
  still stone storm story strange street strong sue summer summers sun sunny swan sweet swift tan tang temple the ten to toy
  trinity true turner van victor victory violet von wade walker wall walls ward waters watts way weaver webb weeks wells west
  white wild will willow win winter winters wise wolf wood woods worth yard you young`.split(/\s+/),
);

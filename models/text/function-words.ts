export const parseWordSet = (list: string): Set<string> => new Set(list.split(/\s+/));

/** Words with a grammatical function and no topic. They make up about half of any English text. */
export const FUNCTION_WORDS =
  parseWordSet(`a about after again all also am an and any are as at be because been before being
  but by can can't could did didn't do does doesn't don't dont down each even every for from get go going had has have he
  her here him his how i i'm if in into is it its just like make many may me might more most much must my no not now of
  off on one only or other our out over own really same she should so some such than that the their them then there these
  they thing things think this those through to too up us very was way we well were what when where which while who why
  will with would you your`);

export const CONNECTIVES =
  parseWordSet(`additionally although besides consequently conclusion despite eventually example
  finally first furthermore however instance instead lastly likewise meanwhile moreover nevertheless otherwise overall
  second secondly similarly since suddenly therefore though thus ultimately unless whereas whether while yet`);

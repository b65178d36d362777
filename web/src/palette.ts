// The lines that Insert and completion offer. `${…}` marks a part to fill in, and Tab goes from one to the next.
// biome-ignore-all lint/suspicious/noTemplateCurlyInString: that is how CodeMirror writes a snippet

export interface Phrase {
  template: string;
  help: string;
  /** A whole item, which goes after the others and not inside one. */
  isItem: boolean;
}

function phrases(isItem: boolean, ...rows: [template: string, help: string][]): Phrase[] {
  return rows.map(([template, help]) => ({ template, help, isItem }));
}

export const PALETTE: Record<string, Phrase[]> = {
  Moves: phrases(
    false,
    ["deal ${5} from ${deck} to ${hand}", "Deal one at a time, which reverses them"],
    ["move ${5} from ${deck} to ${hand}", "Lift cards off as one block"],
    ["move all from ${hand} under ${deck}", "Put a packet underneath"],
    ["move ${1} from bottom of ${deck} to ${hand}", "Take cards from the bottom"],
    ["deal all from ${deck} into ${3} piles", "Deal into pile(1), pile(2) and so on"],
    ["gather ${3} piles into ${deck}", "Pick the piles up, with pile(1) on top"],
    ["take ${deck[3]} from ${deck} to ${hand}", "Take out one card"],
    ["insert ${hand} into ${deck} at ${3}", "Put a packet in at that place"],
    ["cut ${deck} at ${10}", "Cut that many from the top to the bottom"],
    ["turn ${deck}", "Turn a packet over"],
    ["turn top ${2} of ${deck}", "Turn the top cards over as one"],
    ["weave ${hand} into ${deck}", "Weave two packets perfectly"],
    ["shuffle ${deck} by ${outfaro}", "A fixed shuffle: also infaro, monge, milk, downunder"],
  ),
  "The spectator's choices": phrases(
    false,
    ["choose ${n} in ${1..10}", "They name any number"],
    ["choose ${chosen} in ${deck}", "They think of any card"],
    ["cut ${deck} anywhere", "They cut where they like"],
    ["shuffle ${deck}", "They shuffle into any order"],
    ["riffle ${deck}", "They cut and riffle once, as people do"],
    ["overhand ${deck}", "They give it one overhand shuffle"],
    ["insert ${hand} into ${deck} anywhere", "They put it back where they like"],
    ["gather ${3} piles into ${deck} in any order", "They pick the piles up as they like"],
    ["riffle ${hand} into ${deck}", "They riffle two packets together"],
    ["repeat any times\n\t${cut deck anywhere}\nend", "They do it as often as they like"],
  ),
  "Cards and notes": phrases(
    false,
    ["packet ${stock} = new_deck", "Lay a new deck face down"],
    ["packet ${stock} = [1..${21}]", "Lay that many different cards"],
    ['packet ${stock} = cards("${AS 10H QD}")', "Lay cards by name, from the top"],
    ["let ${noted} = ${deck[1]}", "Remember a card or a number"],
    ['say "${Watch closely.}"', "Words for the audience"],
  ),
  "Repeating and deciding": phrases(
    false,
    ["repeat ${3} times\n\t${cut deck at 1}\nend", "The same moves again"],
    ["while ${length(deck) > 1}\n\t${move 1 from deck to hand}\nend", "As long as something is so"],
    ["for each ${k} in ${1..3}\n\t${cut deck at k}\nend", "Once for each entry of a list"],
    ["if ${red(deck[1])} then\n\t${cut deck at 1}\nend", "Only if something is so"],
  ),
  Questions: phrases(
    false,
    ["show ${red(deck[1])}", "The effect: is this always so?"],
    ["tally ${rank(deck[1])}", "How likely is each value?"],
    ["deduce ${deck[1]} from ${last(deck)}", "Can the performer always tell?"],
    ["given ${red(deck[1])}", "Count only the performances in which this is so"],
  ),
  "Let it invent": phrases(
    false,
    ["find ${n} in ${1..5}", "Look for a number with which the trick works"],
    ["find order of ${deck}", "Look for a stack with which it works"],
    ["find route of up to ${4} moves\n\t${shuffle deck by infaro}\nend", "Look for the fewest moves that make it work"],
  ),
  "Something new": phrases(
    true,
    [
      "trick ${my_trick}:\n\tpacket deck = new_deck\n\tcut deck anywhere\n\tshow ${red(deck[1])}",
      "A trick, performed in every way",
    ],
    ["claim ${my_guess}:\n\tfor n in ${1..100}\n\tshow ${isprime(n^2 + n + 41)}", "A guess, tried in every case"],
    ["table ${my_table}:\n\tfor n in ${1..20}\n\tlist n, ${n^2} as ${square}", "A table and its chart"],
    ["theorem ${my_theorem}:\n\tfor all a, b\n\tshow ${(10*a + b) - (a + b) = 9*a}", "A proof for all numbers"],
  ),
};

/** A template as it reads before anything is filled in. */
export function plain(template: string): string {
  return template.replace(/\$\{([^}]*)\}/g, "$1").replaceAll("\t", "  ");
}

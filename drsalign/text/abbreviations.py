"""Words whose full stop need not end a sentence, in lower case, and the words that show when it does."""

from drsalign.text.english import word_set

LEADING = word_set(
    "adm approx attn brig capt cf cmdr cpl dr eg esp excl fr gen gov hon ie incl insp lieut lt maj messrs mlle mme "
    "mr mrs ms mt mx pres prof pvt rev sen sgt supt viz vs"
)
"""Titles and the like, which lead up to something and so never end a sentence."""

BEFORE_NUMBERS = word_set(
    "art ca ch chap div eq est ex ext fig figs fri mar max min mon no nos op para ph rs sat sec sect sun tab tel wed"
)
"""These are words too, or end sentences often, so they count only before a number: `No. 5`."""

OTHERS = word_set(
    "acad admin al ala apr apt ariz assn assoc asst atty aug ave avg bldg blvd bros calif cit co col colo conf conn "
    "corp dec dept dist doz ed eds encl eng esq etc feb fla ft govt hosp hr hrs ibid inc inst intl jan jr jul jun lb "
    "lbs ltd mfg mgr mich minn misc natl nov oct okla oz pkg pp pt qty rd ref rep reps resp sci sep sept soc sq sr st "
    "ste tenn thu thur thurs tsp tbsp tue tues univ vol vols yr yrs"
)
"""These end a sentence if one of `SURE_STARTS` follows."""

SURE_STARTS = word_set(
    "A According After All Also Although An And Another Are As At Because Before Both But By Can Despite Did Do Does "
    "During Each Even Every Finally For From Furthermore He Her Here His How However I If In Instead Is It Its Later "
    "Let Many Meanwhile Moreover Most My Nevertheless No Not Now On Once One Other Our Please She Since So Some Such "
    "Thank Thanks That The Their Then There Therefore These They This Those Though Thus To Today Unfortunately We What "
    "When Where Which While Who Why With Yet You Your"
)
"""Words that are no names, so that their capital shows a new sentence."""

"""The closed classes of English words. Every list is in lower case, with clitics as the word splitter cuts them."""


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


# Verbs
BE = word_set("be am is are was were been being 'm 's 're")
GET = word_set("get gets got gotten getting")
AUXILIARIES = BE | GET | word_set("have has had 've do does did")
POSSIBILITY_MODALS = word_set("can ca could may might")
NECESSITY_MODALS = word_set("must should ought")
FUTURE_MODALS = word_set("will wo would shall 'll")
MODALS = POSSIBILITY_MODALS | NECESSITY_MODALS | FUTURE_MODALS | {"'d"}
BARE_PARTICIPLES = word_set(
    "beat become bet bid broadcast burst cast come cost cut fit forecast hit hurt let offset overcome overrun put quit "
    "read reset rid run set shed shut slit split spread thrust upset"
)
"""The past participles that are spelt like their infinitive."""
PAST_TENSES = word_set(
    "arose ate awoke became began bit blew bore broke came chose did drank drew drove fell flew forbade forgave forgot "
    "froze gave grew hid knew overcame overthrew overtook ran rang rode rose sang sank saw shook shrank spoke sprang "
    "stole swam swore threw took tore undertook underwent went withdrew woke wore wrote"
)
"""The past tenses that are never participles."""

# Adverbs that take back the claim of their clause
HEARSAY_ADVERBS = word_set("allegedly reportedly apparently supposedly purportedly ostensibly seemingly reputedly")
POSSIBILITY_ADVERBS = word_set("maybe perhaps possibly potentially probably presumably conceivably hopefully arguably")

# Negation
NEGATORS = word_set("not n't never cannot without neither nor")
NEGATIVE_PRONOUNS = word_set("no nobody nothing none nowhere neither")
NEGATIVE_DETERMINERS = word_set("no neither nor")

# Pronouns
FIRST_PERSON = word_set("i we me us myself ourselves im ive")
"""The last two are `I'm` and `I've`, typed in haste."""
SECOND_PERSON = word_set("you u yourself yourselves")
HE_AND_SHE = word_set("he him his himself she her hers herself")
THIRD_PERSON = HE_AND_SHE | word_set("it its itself they them their theirs themselves")
REFLEXIVES = word_set("myself ourselves yourself yourselves himself herself itself themselves oneself")
OBJECT_PRONOUNS = word_set("me us you him her it them") | REFLEXIVES
SUBJECT_PRONOUNS = word_set("i we you he she it they")
ONLY_OBJECT_PRONOUNS = word_set("me us him her them")
POSSESSIVES = word_set("my our your his her its their whose")
PRONOUN_ENDINGS = word_set("one body thing where")
"""The second halves of `everyone`, `nobody` and the like."""

# Other function words
ARTICLES = word_set("a an the")
DETERMINERS = word_set("a an the this that these those some any no every each all both another")
FLOATING_QUANTIFIERS = word_set("all both each")
"""Those that can stand apart from their noun, as in `the cups are all clean`."""
NUMBER_WORDS = word_set(
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred thousand million billion dozen "
    "several many few"
)
MEDIAL_ADVERBS = word_set("also always already still just even ever yet all both often then now so too very soon once")
"""Those without `-ly` that can part an auxiliary from its verb."""
PREPOSITIONS = word_set(
    "aboard about above across after against ago along amid among around as at before behind below beneath beside "
    "between beyond by despite down during for from in inside into like near of off on onto out outside over past per "
    "since than through throughout till to toward towards under until up upon via with within without"
)
PARTICLES = word_set(
    "about across along apart around aside away back by down forward in off on out over through together up"
)
"""Those that can stand apart from their verb, as in `chop a tree down`."""
COORDINATORS = word_set("and or nor but")
SUBORDINATORS = word_set("although because if once that though unless when whenever where whereas whether while")
RELATIVE_PRONOUNS = word_set("who whom whose which that")
WH_WORDS = word_set("who whom whose which what where when why how")
TIME_NOUNS = word_set(
    "minute hour day morning afternoon evening night week weekend month quarter year spring summer autumn winter"
)
CONTRASTIVES = word_set("but however nevertheless yet")

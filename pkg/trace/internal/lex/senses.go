package lex

import "unicode/utf8"

// A Kind is a sort of word that has a number, or that may start a mention.
type Kind uint8

// The kinds, each with what its N holds.
const (
	Cardinal    Kind = iota + 1 // its value, below a hundred
	Ordinal                     // its value
	Scale                       // its power of ten
	Parts                       // the denominator of a plural, such as "thirds"
	Month                       // January is 1
	Weekday                     // Monday is 0
	Period                      // 0 for seconds, then minutes, hours, days, weeks, fortnights, months and years
	DayPart                     // the hour in the middle of it
	RelativeDay                 // how many days after today
	Holiday                     // the month and the day, as 1225
	NamedHour                   // 12 for noon, and 24 for midnight
	Money                       // nothing: Key is the currency
	Opener                      // nothing: it has a sense that may start a date, a time or a number
	hundreds                    // only in a file: one word for some hundreds, such as "doscientos"
)

var kindsByName = map[string]Kind{
	"cardinal": Cardinal, "ordinal": Ordinal, "scale": Scale, "parts": Parts, "month": Month, "weekday": Weekday, "period": Period,
	"dayPart": DayPart, "relativeDay": RelativeDay, "holiday": Holiday, "namedHour": NamedHour, "hundreds": hundreds,
}

// A Sense is something that a word may mean or do. Each ASCII sign is a sense too.
type Sense uint16

var sensesByName = map[string]Sense{}

func sense(name string) Sense {
	sensesByName[name] = Sense(utf8.RuneSelf + len(sensesByName))
	return sensesByName[name]
}

var (
	openers  = []Sense{A, This, Next, Last, EndOf, Half, Quarter, HalfTo, Point, Minus, AfterNext}
	notables = []Sense{Not, NotVerb, No, Avoid, But, NotAfter, NotEver, InsteadAfter, TodayIs, Correct, Instead, Refusal, Also, Change, CallOff, Undo, Received, Drop, Share, Declines}
)

// Grammar. A sense with no comment is that of the English word.
var (
	Common       = sense("common")   // it only shows which language a sentence is in
	Function     = sense("function") // it is grammar, and so never a value or the thing that a number counts
	Determiner   = sense("determiner")
	The          = sense("the")
	A            = sense("a")
	Of           = sense("of")
	In           = sense("in")
	On           = sense("on")
	At           = sense("at")
	By           = sense("by")
	For          = sense("for")
	From         = sense("from")
	To           = sense("to")
	Until        = sense("until")
	Between      = sense("between")
	And          = sense("and")
	Or           = sense("or")
	Before       = sense("before")
	After        = sense("after")
	About        = sense("about")
	Is           = sense("is")
	Just         = sense("just")
	We           = sense("we")           // a subject in the first person
	Command      = sense("command")      // a verb that starts a request: "pay"
	Possessive   = sense("possessive")   // the s of "Ana's"
	Elided       = sense("elided")       // it is a word of its own before an apostrophe: the l of "l'hôtel"
	Proclitic    = sense("proclitic")    // it is written onto the number after it
	Abbreviation = sense("abbreviation") // a full stop after it ends no sentence
	SentenceEnd  = sense("sentenceEnd")  // a full stop of another script
	ClauseEnd    = sense("clauseEnd")    // a negation stops at it
	AlsoWord     = sense("alsoWord")     // a month, a weekday, a currency or a code that is an everyday word too: "may", "sat", "won"
	NamePrefix   = sense("namePrefix")   // it makes another name of the name after it: "New"
	Scheme       = sense("scheme")       // it starts a link
	Extension    = sense("extension")    // it ends the name of a file, and never a domain
	Foreign      = sense("foreign")      // it negates in another language
)

// Numbers.
var (
	Half              = sense("half")
	Quarter           = sense("quarter")
	Dozen             = sense("dozen")
	Point             = sense("point")
	Oh                = sense("oh")
	Minus             = sense("minus")
	LoneScale         = sense("loneScale")  // a scale that needs no number before it: "hundred"
	Vague             = sense("vague")      // it makes a scale after it no number: "few"
	SlangScale        = sense("slangScale") // a scale that is an adjective before a noun: "grand"
	RupeeScale        = sense("rupeeScale") // a scale only of rupees: "cr"
	MillionOrThousand = sense("millionOrThousand")
	Counter           = sense("counter")    // it follows a number in a script without spaces
	Measure           = sense("measure")    // a unit that may be written onto a number
	Per               = sense("per")        // it may follow the slash of a rate: "night"
	Old               = sense("old")        // it may end "3-year-old"
	Ranged            = sense("ranged")     // it comes before a range: "pages"
	PhoneLabel        = sense("phoneLabel") // it announces a phone number or an account
	Pronoun           = sense("pronoun")    // a number that may count nothing, as in "the blue one"
	AfterPronoun      = sense("afterPronoun")
	PronounVerb       = sense("pronounVerb")
	CountsOne         = sense("countsOne")      // a determiner that "one" may follow as a number
	NumberExpected    = sense("numberExpected") // "one" after it is a number
	Wants             = sense("wants")          // "one" after it is a number if nothing follows
	Please            = sense("please")
)

// Dates and times.
var (
	This        = sense("this")
	Next        = sense("next")
	Last        = sense("last")
	Coming      = sense("coming")
	AfterNext   = sense("afterNext")
	OtherDay    = sense("otherDay") // a weekday after it is not the coming one: "Easter"
	EndOf       = sense("endOf")
	Several     = sense("several") // a period in the plural
	Tonight     = sense("tonight")
	Night       = sense("night")
	PartOfDay   = sense("partOfDay")   // a part of the day that is no meal
	Greeting    = sense("greeting")    // a part of the day after it tells no time: "good"
	OrdinalMark = sense("ordinalMark") // the th of "5th"
	YearMark    = sense("yearMark")    // it follows the number of a year
	Ranked      = sense("ranked")      // an ordinal before it is no date: "floor"
	Dated       = sense("dated")       // it introduces a date: "due"
	Auxiliary   = sense("auxiliary")   // "may" before it is a verb
	Ago         = sense("ago")
	AgoBefore   = sense("agoBefore") // "ago", where it stands before the period
	Later       = sense("later")
	Within      = sense("within") // the in of "in two weeks"
	Now         = sense("now")
	TodayIs     = sense("todayIs")
	Weekend     = sense("weekend")
	OClock      = sense("oclock")
	AM          = sense("am")
	PM          = sense("pm")
	Past        = sense("past")      // minutes before it are added to the hour after it
	HalfTo      = sense("halfTo")    // half an hour before the hour after it: "halb"
	Plus        = sense("plus")      // minutes after it are added to the hour before it
	Less        = sense("less")      // minutes after it are taken from the hour before it
	AfterTime   = sense("afterTime") // it may follow a bare hour: "works"
	Zone        = sense("zone")      // the short name of a zone
	Winter      = sense("winter")    // the name of a winter time, which people also use in summer
	Place       = sense("place")     // a place that has one zone
	Compass     = sense("compass")   // a place that is a zone only beside a time: "Central"
	Region      = sense("region")    // it starts the name of a zone in the IANA database
	Time        = sense("time")      // the time of "London time"
	NoPlace     = sense("noPlace")   // the local of "local time"
)

// Negation.
var (
	Not          = sense("not")
	NotVerb      = sense("notVerb") // it negates a verb, and with it the verb's object: "don't"
	No           = sense("no")      // it negates a noun, unless it answers a question
	Avoid        = sense("avoid")
	But          = sense("but") // it negates after Any
	Any          = sense("any")
	NotAfter     = sense("notAfter")     // it negates what stands before it, if no value follows it
	NotEver      = sense("notEver")      // it ends a clause and negates all of it
	InsteadAfter = sense("insteadAfter") // it negates the one value before it
	Bound        = sense("bound")        // it turns a negation into a limit: "above"
	Idiom        = sense("idiom")        // a negation of it rules nothing out: "forget"
	Limiting     = sense("limiting")     // soon after a negation, it makes that mean "only": the que of "ne reste que"
	BeforeAnswer = sense("beforeAnswer") // "no" after it negates nothing
	NoMore       = sense("noMore")       // "no" before it negates the whole clause: "longer"
	Drop         = sense("drop")         // it rules out a sum or an action right after it: "forget", "without"
)

// Roles and corrections.
var (
	Source    = sense("source")
	Target    = sense("target")
	FromAfter = sense("fromAfter") // "from", where it stands after its place
	ToAfter   = sense("toAfter")
	Mine      = sense("mine")
	Theirs    = sense("theirs")
	Leave     = sense("leave")
	Arrive    = sense("arrive")
	Start     = sense("start")
	End       = sense("end")
	Where     = sense("where")
	When      = sense("when")
	Change    = sense("change")   // "to" after it leads a new value, and no destination
	Correct   = sense("correct")  // it takes back what was said before: "actually"
	Instead   = sense("instead")  // the same, but it may stand after the new value
	Refusal   = sense("refusal")  // the answer "no"
	Confirm   = sense("confirm")  // a question with it asks whether to go on: "proceed"
	CallOff   = sense("callOff")  // as a whole clause, it takes back the request: "never mind"
	Undo      = sense("undo")     // the same, but it can also be a request to undo something: "cancel it"
	Undoing   = sense("undoing")  // a tool with it in its name undoes something: "revoke"
	Declines  = sense("declines") // in a short message, it says no: "leave it"
	Yes       = sense("yes")
	Courtesy  = sense("courtesy")  // it asks for nothing: "thanks"
	Share     = sense("share")     // it makes another sum of the last one: "half"
	Beyond    = sense("beyond")    // the sum beside it is a limit, and is not itself meant: "less than"
	Threshold = sense("threshold") // in a name, it says that the argument is a limit: "max"
	Street    = sense("street")    // a number beside it is that of a house
	Also      = sense("also")
	People    = sense("people") // people, or what each of them needs one of
	Rooms     = sense("rooms")
	Stars     = sense("stars")
	Percent   = sense("percent")
	Nights    = sense("nights")
	Duration  = sense("duration")
	Amount    = sense("amount")    // it names money or a quantity
	Payment   = sense("payment")   // it names money, or moving it
	Pays      = sense("pays")      // a verb that asks for a sum to be paid: "refund"
	Collect   = sense("collect")   // money comes from the person whom this is sent to: "request"
	Bystander = sense("bystander") // someone other than the writer: "neighbour"
	Received  = sense("received")  // it tells of what someone was given: "got"
	Already   = sense("already")
	Me        = sense("me")
	Label     = sense("label")    // a number after it is an id, unless the word is used as a verb: "the order 45"
	Numbered  = sense("numbered") // a bare number after it is never a sum or a count: "size 42", "I am 34"
)

// Traits of a language.
var (
	own         = sense("own")
	_           = sense("unspaced")
	DayFirst    = sense("dayFirst")    // 4/5 is the fourth of May
	MonthFirst  = sense("monthFirst")  // 4/5 is the fifth of April
	DottedDates = sense("dottedDates") // 4.5. is a date
	Compounds   = sense("compounds")   // a number is written as one word
	StepsFollow = sense("stepsFollow") // "next" may stand after its noun
	StepsByWeek = sense("stepsByWeek") // "next Friday" is always that of next week
	Clips       = sense("clips")       // a last digit takes the next scale down, so that 三万五 is 35,000
	NounCapital = sense("nounCapital") // a capital letter does not make a name
)

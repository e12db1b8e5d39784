package related

import "strings"

// commonWords say nothing of a page's subject. In a language that is missing
// here they crowd out some telling words, but weigh little, since most pages have them.
var commonWords = wordSet(english, french, german, spanish)

const english = `
	about above across after again against all almost along already also although always among and another any
	are aren around back because been before being below between both but came can cannot come comes could
	couldn did didn does doesn doing don done down during each either else enough even ever every far few first
	five for four from get gets give given gives goes going got had has hasn have haven having her here hers him
	his how however instead into isn its itself just keep keeps least less let lets like little made make makes
	many may might more most much must near nearly need needs neither never new next nor not nothing now off
	often once one ones only onto other others our out over own per put quite rather really roughly said same say
	says see she should show shows since some something still such take takes ten than that the their them then
	there these they thing things this those though three through thus times too two under until upon use used
	uses using very was wasn way well were what when where whether which while who whole whom whose why will with
	within without won would wouldn yet you your hundred thousand million billion trillion`

const french = `
	aussi aux avec ces cette comme dans des donc elle est été être fait ils les leur mais même nous par pas peut
	plus pour quand que qui ses sont sur tous tout une vous`

const german = `
	aber als auch auf aus bei das dass dem den der die diese durch ein eine einem einen einer für hat ich ist
	kann mehr mit nach nicht noch nur oder sich sie sind über und von wenn werden wie wir wird zum zur`

const spanish = `
	cada como con cuando del desde entre esta está este hay las los más muy para pero por porque sin sobre son
	sus también todo una uno`

func wordSet(lists ...string) map[string]bool {
	set := map[string]bool{}
	for _, list := range lists {
		for word := range strings.FieldsSeq(list) {
			set[word] = true
		}
	}
	return set
}

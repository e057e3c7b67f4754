package agents

import (
	"github.com/bardo-sim/bardo/agents/internal/biography"
	"github.com/bardo-sim/bardo/agents/internal/commons"
	"github.com/bardo-sim/bardo/agents/internal/daimon"
	"github.com/bardo-sim/bardo/agents/internal/desk"
	"github.com/bardo-sim/bardo/agents/internal/kit"
	"github.com/bardo-sim/bardo/agents/internal/legacy"
	"github.com/bardo-sim/bardo/agents/internal/mind"
	"github.com/bardo-sim/bardo/agents/internal/mirror"
	"github.com/bardo-sim/bardo/agents/internal/mortality"
	"github.com/bardo-sim/bardo/agents/internal/observer"
	"github.com/bardo-sim/bardo/agents/internal/phage"
	"github.com/bardo-sim/bardo/agents/internal/policy"
	"github.com/bardo-sim/bardo/agents/internal/replicant"
	"github.com/bardo-sim/bardo/agents/internal/rules"
	"github.com/bardo-sim/bardo/agents/internal/sleep"
	"github.com/bardo-sim/bardo/agents/internal/trader"
	"github.com/bardo-sim/bardo/agents/internal/traits"
	"github.com/bardo-sim/bardo/agents/internal/voice"
	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/sim"
)

// seat is a place in a clade, with the Golem that holds it. It joins the mechanisms up,
// and none of them can reach it. All its memory is taken at the start, and each successor reuses it.
type seat struct {
	alive, closed bool
	policy        policy.Policy
	kit           kit.Kit
	clade         *clade
	world         *world
	// counted is the last tick whose heartbeat is in the tally.
	counted sim.Tick
	// forecast is the one made at the last lesson.
	forecast market.Reading
	// book and wits are the mind of whichever version, which is the one after them unless v1 is set.
	// They are two fields, since to convert one interface to another can allocate.
	book rules.Book
	wits wits
	mind mind.Mind
	v1   *seatV1

	// A birth begins these afresh.
	trader     trader.Trader
	mortality  mortality.Mortality
	affect     *daimon.Daimon // nil, or &psyche
	psyche     daimon.Daimon
	traits     traits.Traits
	genes      traits.Genes
	member     commons.Member
	phages     phage.Phages
	replicants replicant.Replicants
	mirror     mirror.Mirror
	regrets    legacy.Regrets
	dying      legacy.Thanatopsis
	discretion discretion
	sleep      sleep.Sleep

	// These last from one Golem to the next.
	desk     desk.Desk
	observer observer.Seat
	life     biography.Biography
	bequest  legacy.Bequest
	voice    voice.Voice
	guest    guest
}

// wits are what a seat asks of a mind in any model version, beyond what the mechanisms do.
type wits interface {
	Curate(now sim.Tick, demurrage *grimoire.Demurrage)
	// Distil looks for a rule in recent episodes.
	Distil(*traits.Attention, *grimoire.Candidate) (found bool)
	Episodes() *grimoire.Episodes
	// Tilt has a mood favour the rules that are like it.
	Tilt(*daimon.Daimon)
	// Unsettle drops any decision that is cached.
	Unsettle()
	// WouldDecide changes nothing.
	WouldDecide(market.Reading) trader.Decision
}

func newSeat(c *clade, key sim.Key, budget market.Micros) *seat {
	w := c.world
	s := &seat{clade: c, world: w, policy: policy.New(&w.Phases, (*policy.Heartbeat)(&w.Heartbeat)), observer: observer.NewSeat(w.v1, w.capacity()), counted: c.Now, forecast: c.Frame.Reading}
	s.kit = kit.New(&c.Scene, key, &s.desk.Account)
	s.kit.Outlined = w.outlining && key.Clade*w.cladeSize+key.Seat < OutlinedSeats
	s.desk.Open(&s.kit, s.kit.Timer(deskTimer), &w.terms, budget)
	if s.book, s.wits = &s.mind, &s.mind; w.v1 {
		s.v1 = &seatV1{seat: s}
		s.book, s.wits = &s.v1.mind, &s.v1.mind
	}
	s.life = biography.New(&s.kit, s.book, &c.scratch, w.capacity())
	s.voice = voice.New(&s.kit, &w.plugins.line, &c.consulted)
	if w.on.MemoryServices && w.replaced {
		s.bequest = legacy.NewBequest(w.capacity())
	}
	return s
}

// structure is what an heir has of its predecessor, apart from knowledge.
type structure struct {
	genes  traits.Genes
	style  trader.Style
	niches replicant.Archive
}

func (s *seat) structure() structure { return structure{s.genes, s.trader.Style, s.replicants.Niches} }

// assemble gives a newborn its mechanisms, and leaves out those that are off.
// An heir has its parent's style and niches, and genes near its genes.
func (s *seat) assemble(parent *structure, heir bool) {
	k, w, c := &s.kit, s.world, s.clade
	s.trader = trader.New(k, &s.desk, &s.policy, w.strategy.venues)
	var genes *traits.Genes
	var niches replicant.Archive
	if heir {
		genes, s.trader.Style, niches = &parent.genes, parent.style, parent.niches
	}
	s.genes = traits.Draw((*traits.Params)(&w.Traits), genes, k.Key.For("traits"))
	s.traits = s.genes.Express((*traits.Params)(&w.Traits))
	s.mortality = mortality.New(k, &w.Clocks, w.clocks)
	s.discretion, s.regrets = discretion{random: k.Key.For("strategy")}, legacy.Regrets{}
	if w.on.Daimon {
		s.psyche, s.affect = daimon.New((*daimon.Params)(&w.Daimon), w.on.ModelAppraisal, k.Key.For("appraisal")), &s.psyche
	}
	if s.v1 != nil {
		s.v1.begin()
	} else {
		s.mind.Begin(mind.Parts{
			Kit: k, Trader: &s.trader, Policy: &s.policy, Scorer: w.scorer, Watcher: s, Pools: &c.pools, Params: &w.Evidence, Grimoire: &w.Grimoire,
			Learns: w.on.Learning,
		}, s.traits.StepFloor)
	}
	s.member = c.commons.Join(k, s.book, s.affect, &c.scratch,
		commons.Service{On: w.on.CryptOracle, Kept: w.Memory.OracleImport}, commons.Service{On: w.on.Lethe, Kept: w.Memory.LetheImport})
	s.sleep.Begin(sleep.Parts{
		Kit: k, Timer: k.Timer(sleepTimer), Params: (*sleep.Params)(&w.Dreams), Book: s.book, Affect: s.affect, Grimoire: &w.Grimoire, ZeroMs: w.zeroMs,
	}, &w.Imagination, heir)
	s.mirror.Begin(mirror.Parts{
		Kit: k, Timer: k.Timer(mirrorTimer), Params: (*mirror.Params)(&w.Reviews), Book: s.book, Trades: &s.desk, Regrets: &s.regrets, Suspect: &s.phages.Suspect,
		ByRules: !w.v1,
	})
	if w.language.Reviews {
		s.mirror.Voice = &s.voice
	}
	if w.on.Replicants {
		s.replicants = replicant.New(k, k.Timer(replicantTimer), (*replicant.Params)(&w.Replicants), &s.trader, &niches)
	}

	// Events of one tick come in the order in which they were set.
	k.Timer(curatorTimer).After(grimoire.CuratorTicks, 0)
	if w.on.Phages {
		s.phages = phage.Start(k, k.Timer(phageTimer), (*phage.Params)(&w.Phages), &s.policy, s.book, w.scorer, &c.scratch)
	}
	if w.resetEveryTicks > 0 {
		luck := k.Key.For("reset")
		k.Timer(successionTimer).After(1+sim.Tick(min(luck.Exponential(w.resetEveryTicks), 1<<30)), reset)
	}
	if w.on.Reviews {
		s.mirror.Schedule()
	}
	if w.on.MemoryServices {
		k.Timer(servicesTimer).After(kit.WindowTicks, 0)
	}
}

// The owners of a seat's timers. The desk is first, since an order meets its tick's first row.
const (
	deskTimer = iota
	curatorTimer
	servicesTimer
	sleepTimer
	phageTimer
	replicantTimer
	mirrorTimer
	successionTimer
)

// wake hands an event to its owner.
func (s *seat) wake(e kit.Event) {
	switch e.Owner {
	case deskTimer:
		s.fill()
	case curatorTimer:
		s.curate()
	case servicesTimer:
		s.useServices()
	case sleepTimer:
		s.dream(e.Stage)
	case phageTimer:
		s.phages.Wake(e.Stage)
	case replicantTimer:
		if s.replicants.Judge() {
			s.wits.Unsettle()
		}
	case mirrorTimer:
		s.mirror.Wake()
	case successionTimer:
		s.succeed(e.Stage)
	}
}

# Does the verdict rest on what the model assumes? Every number that bardo config
# marks as assumed, and that is not 0, is drawn from half to twice its default,
# as far as its limits allow.
#
#   bardo sweep experiments/sweep-assumptions.yaml
experimentId: sweep-assumptions
durationDays: 30
repetitions: 12

sweep:
  # The three arms of the two verdicts.
  arms: [0, 6, 7]
  samples: 150
  vary:
    market.startPrice: 1500..6000:log
    market.volatility: 0.32..1.28:log
    market.volatilitySpread: 0.315..1.26:log
    market.jumpShare: 0.07..0.28:log
    market.trend: 0.025..0.1:log
    market.regimeHours: 18..72:log
    market.baseFeeGwei: 0.005..0.02:log
    market.gasSpread: 0.35..1.4:log
    market.liquidity: 2350000..9400000:log
    market.liquiditySpread: 0.175..0.7:log
    market.feeToLoss: 0.55..2.2:log
    # The second threshold may not be below the first, so their ranges meet between the defaults.
    model.heartbeat.tier1Surprise: 0.685..1.59:log
    model.heartbeat.tier2Surprise: 1.59..3.7:log
    model.daimon.appraisalNoise: 0.175..0.7:log
    model.daimon.recallWeight: 0.125..0.5:log
    model.dreams.urgency: 0.3..1.2:log
    model.dreams.nightUrgency: 0.175..0.7:log
    model.dreams.fullArousal: 0.125..0.5:log
    model.dreams.recalibration: 0.005..0.02:log
    model.dreams.surpriseWeight: 0.1..0.4:log
    model.dreams.episodeWeight: 0.075..0.3:log
    model.dreams.lossWeight: 0.075..0.3:log
    model.dreams.fitnessWeight: 0.075..0.3:log
    model.dreams.awakeWeight: 0.05..0.2:log
    model.replicants.mutation: 0.15..0.6:log
    model.replicants.proof: 1..4:log
    model.reviews.thriftStep: 0.01..0.04:log
    model.costs.modelAppraisal: 0.00005..0.0002:log
    model.costs.cryptPerDay: 0.02..0.08:log
    model.costs.lethePerDay: 0.01..0.04:log
    model.costs.birth: 0.05..0.2:log
    model.costs.scar: 0.005..0.02:log
    model.costs.dreamAct: 0.00625..0.025:log
    model.costs.maxDream: 0.125..0.5:log
    model.costs.replicantPerDay: 0.05..0.2:log
    model.clocks.stakeShare: 0.01..0.04:log
    model.clocks.fitnessAlpha: 0.125..0.5:log
    model.clocks.ageing: 0.5..2:log
    model.clocks.blameTicks: 1080..4320:log
    model.phases.vigilance: 0.15..0.6:log
    model.phases.thanatosShare: 0.5..1:log
    model.phases.thanatosRules: 4..16:log
    model.grimoire.directionQuota: 16..64:log
    model.grimoire.forecastQuota: 4..16:log
    model.grimoire.guardQuota: 2..8:log
    model.grimoire.falsePromotionRate: 0.04..0.16:log
    model.grimoire.directionBet: 0.125..0.49:log
    model.grimoire.classBet: 0.075..0.3:log
    model.grimoire.persistenceMargin: 0.05..0.2:log
    model.grimoire.priorObservations: 75..300:log
    model.evidence.priorOdds: 0.005..0.02:log
    model.evidence.heededOdds: 0.1..0.4:log
    model.evidence.levelOdds: 0.05..0.2:log
    model.evidence.levelProof: 1.5..6:log
    model.evidence.parsimony: 0.1..0.4:log
    model.evidence.priorReturn: 0.075..0.3:log
    model.evidence.priorGain: 0.06..0.24:log
    model.evidence.leastBet: 0.04..0.16:log
    model.evidence.overlap: 0.25..1:log
    model.evidence.flatShare: 0.125..0.5:log
    model.evidence.refinement: 0.125..0.5:log
    model.evidence.mostHoldTicks: 180..720:log
    model.traits.stepFloor: 0.001..0.004:log
    model.traits.attention: 0.3..1:log
    model.traits.risk: 0.75..3:log
    model.traits.spread: 0.15..0.6:log
    model.traits.mutation: 0.15..0.6:log
    model.trading.explorationSize: 0.15..0.6:log
    model.trading.rangeSigmas: 0.75..3:log
    model.trading.poolHorizonTicks: 2160..8640:log
    model.trading.maxImpact: 0.005..0.02:log
    model.trading.fullSizeEdge: 0.125..0.5:log
    model.trading.leastSize: 0.25..1:log
    model.trading.patienceTicks: 180..720:log
    model.imagination.effort: 7..24:log

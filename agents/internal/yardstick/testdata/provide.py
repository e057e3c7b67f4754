"""Keeps a schedule of ranges in demeter, and prints its fees and its final value as JSON.

The schedule comes on standard input. It says only when, between which prices, and how many USDC.
The minutes, the pool's prices, the liquidity, the swaps and the fees are all demeter's own.
"""

import json
import sys
from datetime import datetime, timezone
from decimal import Decimal

from demeter import Broker, MarketInfo, TokenInfo
from demeter.uniswap import PositionInfo, UniLpMarket, UniswapMarketStatus, UniV3Pool

USDC, ETH = TokenInfo("usdc", 6), TokenInfo("eth", 18)
POOL = "0x88e6a0c2ddd26feeb64f039a2c41296fcb3f5640"


def minute(ms):
    return datetime.fromtimestamp(ms // 60_000 * 60, timezone.utc).replace(tzinfo=None)


def recentre(pool, move):
    pool.remove_all_liquidity()
    usdc = eth = Decimal(0)
    if move["USDC"]:
        ticks = sorted(pool.price_to_tick(Decimal(move[end])) for end in ("Lower", "Upper"))
        _, usdc, eth = pool.estimate_liquidity(Decimal(move["USDC"]), PositionInfo(*ticks))
    if (lacking := eth - pool.broker.get_token_balance(ETH)) > 0:
        pool.buy(lacking)
    else:
        pool.sell(-lacking)
    if move["USDC"]:
        pool.add_liquidity_by_tick(*ticks, quote_max_amount=usdc)


def uncollected(pool, price):
    return sum(held.pending_amount0 + held.pending_amount1 * price for held in pool.positions.values())


def main():
    schedule = json.load(sys.stdin)
    moves = {minute(move["TimeMs"]): move for move in schedule["Moves"]}
    pool = UniLpMarket(MarketInfo("pool"), UniV3Pool(USDC, ETH, 0.05, USDC), data_path=sys.argv[1])
    pool.load_data("ethereum", POOL, min(moves).date(), max(moves).date())
    broker = Broker()
    broker.add_market(pool)
    broker.set_balance(USDC, schedule["BudgetUSDC"])
    broker.set_balance(ETH, 0)
    earned = collected = 0
    # These are the steps of demeter's Actuator, without the accounts that it keeps for every minute.
    for now, row in pool.data[min(moves) : max(moves)].iterrows():
        pool.set_market_status(UniswapMarketStatus(now, row), None)
        if now in moves:
            collected += uncollected(pool, row.price)
            recentre(pool, moves[now])
        before = uncollected(pool, row.close)
        pool.update()
        earned += uncollected(pool, row.close) - before
    value = broker.get_token_balance(USDC)
    json.dump({"FeesEarned": float(earned), "FeesCollected": float(collected), "Value": float(value)}, sys.stdout)


main()

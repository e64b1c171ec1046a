"""The rules by number, for cases to cite: G for what 飞翼's rulebook says, R for our rulings where it is silent."""

import pytest

_LIST = """
G1 abilities beat rules | G2 magus, layman or cleric | G3 circuits strengthen the servant | G4 what mana pays for
G5 spells known | G6 life | G7 seals come with a summoning | G8 five attributes for checks
G9 summoning is random but for relics | G10 upkeep lowers maximum mana | G11 a servant's mana refills daily
G12 attack is base damage | G13 a servant's life, skills and 宝具 | G14 the last servant wins | G15 other ways to win
G16 where seals are worn | G17 laymen cannot read seals | G18 a seal is instant and costs a stroke
G19 seal: recall | G20 seal: boost | G21 seal: refill | G22 seal: compel
G23 对魔力 | G24 骑乘 | G25 单独行动 | G26 阵地制作 | G27 道具制作 | G28 气息遮断 | G29 狂化
G30 those apart stay in touch | G31 the GM plays a helper once under way | G32 word from one may redirect another
G33 a servant takes its master's hits | G34 opting out lasts a day | G35 so does one recalled in time | G36 护卫
G37 an action not yet begun may change | G38 but never to 侦察 | G39 the GM has the last word on a change
G40 contact brings a check | G41 all start as strangers | G42 private knowledge is reported
G43 +10 against a confirmed person | G44 and a fact about them | G45 a person's base chance | G46 mere sight: no check
G47 leaking mana or a servant draws notice | G48 seals seen: +10 | G49 magecraft seen: +20
G50 a true name is a layer of advantage | G51 and a fact about it | G52 a servant's base chance
G53 abilities seen: +10, then +5 | G54 watched: +10, thrice | G55 fought: +20, thrice | G56 first dialogue
G57 an order for each character | G58 the five phases | G59 order within a phase
G60 a scout finds the region unseen | G61 scout against scout: 50% | G62 follow-ups need a confirmed target
G63 probe | G64 ambush or attack | G65 contact
G66 a place's own interactions | G67 interaction's event: 100% | G68 visitors to one place meet
G69 部署's event: 40% | G70 deployers miss each other unless they clash | G71 干涉's event: 80% | G72 干涉's reach
G73 a provoker finds all but scouts | G74 and is found by all | G75 unanswered, it may add an interaction
G76 three 轮 to a 回合 | G77 people act each 回合, servants each 轮 | G78 an interrupted skill is wasted
G79 a card or an option | G80 a played card is spent | G81 exhaustion | G82 speed, stealth and destruction
G83 迅击 | G84 技击 | G85 力击 | G86 防御 | G87 反击's check | G88 its success | G89 its failure | G90 恢复
G91 the ambush 轮 | G92 all declare first | G93 fast actions | G94 the three 轮 by speed | G95 other actions
G96 statuses | G97 tactics | G98 and again | G99 class affinity | G100 a layer is 20%
G101 five dice to assign | G102 circuits 5 | G103 life 100 | G104 secret mana and spells | G105 a background
G106 a starting pack | G107 a secret servant, if any | G108 a secret extra condition, if any | G109 the map
G110 played by chat | G111 two days to a day | G112 weekends by agreement | G113 orders close at 24:00
G114 presets for the silent | G115 the second day resolves
R1 the starter pack fills the gaps | R2 the scale of the numbers | R3 how checks are rolled
R4 modifiers, else the GM | R5 three seals | R6 狂化B | R7 class skills' numbers | R8 5% a circuit
R9 dealing the classes | R10 regions in a ring | R11 破坏 makes news
R12 knowledge is a side's own, one way | R13 increases add up | R14 what counts in one scene
R15 notice is a check, not a success | R16 numbers before confirmation | R17 what confirming gives | R18 sharing
R19 followers, and one roll a party | R20 presets are private | R21 shorter first, then dice | R22 each action's reach
R23 what scouts see | R24 follow-ups together, in order | R25 what a probe does | R26 the ambush check | R27 meetings
R28 custom actions go to the GM | R29 who may change, and how often | R30 answering 挑衅 | R31 attacked before acting
R32 the public report | R33 declaring | R34 the hand | R35 力击's count | R36 reductions multiply | R37 equal speed
R38 反击 in detail | R39 the damage formula | R40 taking hits in detail | R41 rescue by seal
R42 护卫, retreat and help | R43 the free 轮 | R44 three or more sides | R45 eight 回合 | R46 the exchange table
R47 the affinity chart | R48 each dawn | R49 death and new contracts | R50 victory, draw and 最终日
"""

RULES = dict(entry.strip().split(" ", 1) for line in _LIST.strip().splitlines() for entry in line.split("|"))
# Colour for the story: nothing in a game depends on it.
NO_BEHAVIOUR = {"G16"}


def covers(numbers):
    """Marks a case with the rules that it checks, such as "G85 R35"."""
    return pytest.mark.covers(*numbers.split())

"""Which sentences a sender can mean now, in the names that they know."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import product

from rules.core.sentences.grammar import Phrasebook, Reader
from rules.core.sentences.naming import FIRST_NAME, NAMING
from rules.core.sentences.words import Entry, names
from rules.core.text.notices import GM, GROUP
from rules.grail.battle import asking, field
from rules.grail.battle.words import target_words
from rules.grail.content.abilities import BASIC_CARDS
from rules.grail.content.classes import words_for
from rules.grail.day import changes
from rules.grail.effects import cards
from rules.grail.intel.speech import company_of
from rules.grail.model.scenes import Battle, Team
from rules.grail.model.state import GrailTurn
from rules.grail.orders.using import peaceful_cards
from rules.grail.sentences import dealings, desk, orders, voice
from rules.grail.sentences.battle import BATTLE, CARDS, mercies, read_declaration, shortened_cards
from rules.grail.sentences.kinds import kind_words
from rules.grail.sentences.lobby import SHEET, read_assignment, read_swap
from rules.grail.sentences.moves import MOVES
from rules.grail.sentences.order_words import MASTER, ORDERS, own_word
from rules.grail.sentences.own_world import SETTING_UP, names_of_the_pack
from rules.grail.sentences.people import OFFER, People
from rules.grail.sentences.player import MAP, PLAYING, REPLIES, read_telling
from rules.grail.sentences.pursuits import PURSUITS, read_pursuit
from rules.grail.sentences.steering import STEERING
from rules.grail.sentences.tactics import TACTICS, TACTICS_FOR_LATER, read_standing_cards

_HEALING = ("治疗", "回血", "疗伤", "加血", "治伤", "回个血", "奶", "回点血", "奶一口", "回口血")


def _places(turn: GrailTurn) -> Iterator[Entry]:
    board = turn.pack.board
    yield from names("spot", board.words)
    for name in turn.pack.interaction_names:
        yield from names("errand", [name])
        # 查资料 is also said as 查查资料 and 查点资料.
        for between in (name[0], "一下", "下", "点", "个", "些", "一" + name[0], "会") if len(name) > 1 else ():
            yield name[0] + between + name[1:], "errand", name
        yield name * 2, "errand", name
        for part in (name[:2], name[-2:]) if len(name) > 2 else ():
            yield from ((part, kind, name) for kind in ("errand", "partly"))
    # 图书馆 is also said as 图书, but 冬木教会 not as 冬木 if there is a 冬木大桥.
    parts = [(spot[:2], spot) for spot in board.places if len(spot) > 2]
    uses = Counter(part for part, _ in parts)
    yield from (
        (part, kind, spot)
        for part, spot in parts
        if uses[part] == 1 and part not in board.words
        for kind in ("spot", "partly")
    )


def _own(turn: GrailTurn) -> Iterator[Entry]:
    state = turn.state
    yield from ((word, kind, "从者") for word in ("从者", "servant", "英灵") for kind in ("own", "opens"))
    yield from ((word, "own", MASTER) for word in (MASTER, "master"))
    for unit in state.roster(turn.actor):
        called = (unit.name, *words_for(unit.servant_class))
        yield from ((word, kind, own_word(unit)) for word in called for kind in ("own", "opens"))
        yield from names("card" if unit.is_servant else "spell", list(cards.playable(turn, unit)))
    yield from names("card", list(BASIC_CARDS))
    if state.stage == "running":
        peaceful = peaceful_cards(turn)
        yield from names("remedy", list(peaceful))
        for name in (name for name, (_, ability) in peaceful.items() if cards.card_of(ability).heal):
            spell = name in state.units[turn.actor].spells and state.battle_of(turn.actor)
            kinds = ("spell", "partly") if spell else ("remedy",)
            yield from ((word, kind, name) for word in _HEALING for kind in kinds)


def _days(turn: GrailTurn) -> Iterator[Entry]:
    today = turn.state.day
    yield from ((word, "days", f"{today}-{today + 1}") for word in ("今明两天", "今天和明天", "今天明天", "今天跟明天"))
    yield from ((word, "days", f"{today + 1}-{today + 2}") for word in ("明后两天", "明后天", "明天和后天", "明天后天"))


def _rumoured(turn: GrailTurn) -> Iterator[Entry]:
    """传闻 stands for the place that the side's report has named."""
    if tip := turn.state.sides[turn.actor].tip:
        for parts in product(("传闻", "传言", "小道消息"), ("", "的地方", "里的地方", "中的地方", "说的地方", "地点")):
            yield from (("".join(parts), kind, tip.place) for kind in ("spot", "tip", "partly"))


def _planned(turn: GrailTurn) -> Iterator[Entry]:
    """Someone who is offered a change and names the old place again means to keep it."""
    for prompt in turn.state.prompts_for(turn.actor):
        if prompt.purpose.startswith(f"{changes.CHANGE}/"):
            yield str(prompt.question.facts["spot"]).rpartition("·")[2], "leaning", "keep"


def _foes(turn: GrailTurn, battle: Battle, team: Team) -> Iterator[Entry]:
    state, known = turn.state, turn.state.sides[turn.actor].known
    others = [unit for unit in field.fighters(state, battle) if unit.side != team.side and unit.id in known]
    for word, units in target_words(state, team.side, others, field.enemies(state, battle, team)).items():
        if not word.isdigit():
            # A word that fits several goes on as it is, for `.出招` to ask about.
            yield word, "foe", f"{known[units[0].id].number}号" if len(units) == 1 else word


def _declaring(turn: GrailTurn) -> list[tuple[Battle, Team]]:
    """Where the actor has been asked for a 回合, and can still change its answer."""
    state, seat = turn.state, turn.actor
    asked = {*state.answers, *(prompt.purpose for prompt in state.prompts_for(seat))}
    teams = [(battle, team) for battle in state.battles for team in battle.teams if team.side == seat]
    return [pair for pair in teams if asking.purpose(pair[0], seat) in asked and asking.own_units(state, pair[1])]


def grammar(turn: GrailTurn) -> Sequence[Phrasebook]:
    state = turn.state
    if turn.actor == GM:
        in_lobby = state.stage == "lobby"
        named = [*_places(turn), *desk.desk_names(turn), *(names_of_the_pack(turn) if in_lobby else ())]
        own = Phrasebook(names=named, rules=list(desk.rules_for_now(turn)))
        return [own, SETTING_UP if in_lobby else STEERING, desk.DESK, *[desk.REVIEW] * (state.period == "review"), MAP]
    if turn.actor == GROUP or turn.actor not in state.sides:
        return [Phrasebook(names=list(_places(turn))), MAP]
    if state.period == "wish" and state.stage == "running" and state.winner == turn.actor:
        # 让哪吒去看海 is no order now.
        return [Phrasebook(names=list(_own(turn))), voice.ASKED_FOR_A_WISH, voice.WISHING]
    people = People(turn)
    known = [*_places(turn), *_own(turn), *people.entries(), *_planned(turn), *_days(turn), *kind_words(turn.pack)]
    readers: list[Reader] = [partial(read, turn) for read in (orders.read_order, orders.read_following)]
    # An offer may stand for a day, in which everything else is said as usual.
    questions = [prompt for prompt in state.prompts_for(turn.actor) if prompt.question.key != OFFER]
    fighting, asked = _declaring(turn), any(prompt.announced for prompt in questions)
    books = [MOVES, ORDERS, CARDS, TACTICS_FOR_LATER if asked and not fighting else TACTICS, dealings.DEALINGS]
    books += [PLAYING, MAP, PURSUITS, voice.WISHING]
    readers += [partial(read_standing_cards, bool(fighting)), read_telling]
    if state.stage == "lobby":
        books = [NAMING, *([] if state.units[turn.actor].name else [FIRST_NAME]), SHEET, *books]
        readers += [partial(read, state.units[turn.actor].attributes) for read in (read_assignment, read_swap)]
    elif fighting:
        foes = {word: foe for word, _, foe in _foes(turn, *fighting[0])}
        foes |= {word: foes[tag] for word, _, tag in people.shortened() if tag in foes}
        known += [(word, "foe", foe) for word, foe in foes.items()]
        known += [*mercies(foes), *shortened_cards(turn, {word for word, _, _ in known})]
        readers.insert(0, partial(read_declaration, turn, *fighting[0]))
        books.insert(0, BATTLE)
    if state.stage == "running":
        known += [*dealings.belongings(turn), *_rumoured(turn)]
        readers += [partial(read, people, asked or bool(fighting)) for read in (read_pursuit, dealings.read_alliance)]
        readers += [partial(dealings.read_gift, people), partial(dealings.read_guess, people), dealings.read_concession]
        books += [voice.SPEECH, *[voice.IN_COMPANY] * bool(company_of(state, turn.actor))]
        books = [dealings.answering(people), *books] if people.suitors else books
    if state.stage == "running" and not asked:
        # With a question open, 照旧 and 取消 are about that.
        readers += [partial(read, turn) for read in (orders.read_repeat, orders.read_withdrawal)]
        readers += [] if fighting else [partial(orders.read_placeless, turn)]
        books.append(REPLIES)
    revisers = [partial(voice.to_those_present, people.present, bool(state.battle_of(turn.actor)))]
    own = Phrasebook(names=known, readers=readers, revisers=revisers, replies={"grail.letter.received": "回信"})
    return [own, *books]

"""What Pogamut accepts: its lexer's values, its handshake's order, and GameBots2004's keys."""

import re

_FLOAT = r"-?\d+(\.\d*)?"
_VALUES = {
    "#": r"[A-Za-z0-9_.-]+",  # an id
    "$": r"[^}]*",
    "?": "True|False",
    "%": r"-?\d+",
    "~": _FLOAT,
    "@": ",".join([_FLOAT] * 3),
}
_HIT = "$DamageType ?Flaming ?DirectDamage ?BulletHit ?VehicleHit"
_DAMAGE = f"{_HIT} ?CausedByWorld"
_KEYS = {
    "HELLO_BOT": "?ServerFull",
    "NFO": "$Gametype $Level ?WeaponStay ?GamePaused ?BotsPaused ~TimeLimit %FragLimit "
    "%GoalTeamScore %MaxTeams %MaxTeamSize @RedBaseLocation @BlueBaseLocation "
    "@FirstDomPointLocation @SecondDomPointLocation",
    "ITC": "$InventoryType $PickupType $ItemCategory %Amount ?SuperHeal ?Melee ?Sniping "
    "?UsesAltAmmo ?PriSplashDamage ?PriLeadTarget ?PriInstantHit ~PriFireRate %PriAmmoPerFire "
    "%PriDamageMin %PriDamageMax $PriAmmoType %PriInitialAmount %PriMaxAmount ~PriMaxRange "
    "$PriProjType ~PriDamage ~PriSpeed ~PriDamageRadius $SecAmmoType %SecMaxAmount",
    "NAV": "#Id @Location ?Visible ?InvSpot #Item $ItemClass ?ItemSpawned ?DomPoint "
    "%DomPointController ?PlayerStart %TeamNumber",
    "INGP": "#Id %Flags %CollisionR %CollisionH",
    "INV": "#Id @Location %Amount ?Visible ?Dropped $Type #NavPointId",
    "PLR": "#Id $Name %Team @Rotation @Location @Velocity $Weapon ?Spectator ?Crouched %Firing",
    "CONFCH": "#Id #BotId ?ManualSpawn ?AutoTrace ?Invulnerable $Name ~SpeedMultiplier "
    "@RotationRate ~VisionTime ?ShowDebug ?ShowFocalPoint ?DrawTraceLines ?SynchronousOff "
    "?AutoPickupOff",
    "INITED": "#BotId %HealthStart %HealthFull %HealthMax %AdrenalineStart %AdrenalineMax "
    "%ShieldStrengthStart %ShieldStrengthMax %MaxMultiJump ~DamageScaling ~GroundSpeed ~AirSpeed "
    "~AccelRate ~JumpZ ~MultiJumpBoost",
    "SLF": "#Id #BotId ?Vehicle @Location @Rotation @Velocity $Name %Team %Health $Weapon "
    "?Shooting %Armor %SmallArmor %Adrenaline ?Crouched ?Walking @FloorLocation @FloorNormal "
    "$Combo ~UDamageTime %PrimaryAmmo %SecondaryAmmo ?AltFiring",
    "PRJ": "#Id ~ImpactTime @Direction ~Speed @Velocity @Location @Origin ~DamageRadius $Type",
    "IPK": "#Id #InventoryId @Location %Amount %AmountSec ?Dropped $Type",
    "ATR": "#Id @From @To ?FastTrace ?FloorCorrection ?Result @HitNormal @HitLocation "
    "?TraceActors #HitId",
    "TRC": "$Id @From @To ?Result #HitId @HitLocation @HitNormal",
    "FTR": "$Id @From @To ?Result",
    "FLG": "#Id %Team $State ?Visible @Location #Holder",
    "UPD": "@Loc @Rot @Vel",
    "PLS": "#Id %Score %Deaths",
    "TES": "#Id %Team %Score",
    "AIN": "#Id $Type $PickupType",
    "CWP": "#Id $Type",
    "WUP": "#Id %PrimaryAmmo %SecondaryAmmo $InventoryType",
    "WAL": "#Id @Normal @Location",
    "FAL": "?Fell @Location",
    "BMP": "#Id @Location",
    "ZCB": "#Id",
    "VCH": "$Id @ZoneVelocity @ZoneGravity ?WaterVolume ?PainCausing ?Destructive ~DamagePerSec "
    "$DamageType ?NoInventory ?MoveProjectiles ?NeutralZone",
    "MOV": "#Id @Location ?DamageTrig $Type ?Visible",
    "KIL": f"#Id #Killer {_DAMAGE}",
    "DIE": f"#Killer {_DAMAGE}",
    "DAM": f"%Damage #Instigator {_DAMAGE}",
    "HIT": f"#Id %Damage {_HIT}",
    "SPTH": "$MessageId",
    "IPTH": "#RouteId @Location",
    "RCH": "$Id ?Reachable @From",
    **dict.fromkeys(("BEG", "END", "PONG"), "~Time"),
    **dict.fromkeys(("HRN", "HRP"), "#Source $Type @Rotation ~Distance"),
    **dict.fromkeys(("VMS", "VMT"), "#Id $Name $Text"),
    **dict.fromkeys(("JOIN", "LEFT"), "#Id $Name"),
}
_PAIRS = {
    kind: "|".join(rf" \{{{key[1:]} ({_VALUES[key[0]]})\}}" for key in keys.split())
    for kind, keys in _KEYS.items()
}
_IN_BATCH = "PLS|TES|SLF|PLR|INV|NAV|MOV|FLG|PRJ|HRN|HRP|ATR"
_BETWEEN = (
    "UPD|AIN|IPK|CWP|WUP|WAL|FAL|BMP|ZCB|VCH|KIL|DAM|HIT|RCH|TRC|FTR|VMS|VMT|JOIN|LEFT|PONG|CONFCH"
)
_EVENT = f"({_BETWEEN}|SPTH( IPTH)* EPTH) "
_ORDER = (
    "HELLO_BOT SHS NFO SMUT EMUT SITC (ITC )+EITC SNAV (NAV SNGP (INGP )*ENGP )+ENAV SMOV EMOV "
    "SINV (INV )*EINV SPLR (PLR )*EPLR EHS CONFCH INITED "
    f"(({_EVENT})*SPW ({_EVENT}|BEG (({_IN_BATCH}) )+END )+(DIE |$))+({_EVENT})*"
)


def check(lines):
    """A whole conversation, from the greeting on."""
    kinds = [line.partition(" ")[0] for line in lines]
    for kind, line in zip(kinds, lines, strict=True):
        assert re.fullmatch(f"{kind}({_PAIRS.get(kind, '')})*", line), line
    assert re.fullmatch(_ORDER, "".join(f"{kind} " for kind in kinds))

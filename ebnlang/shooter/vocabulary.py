"""The names of the standard actions, measures and sensors, for lints and the editor.

Importing the behaviours would take longer than linting, so this is a list. A test keeps it true.
"""

from ebnlang.lint.vocabulary import Vocabulary

_ACTIONS = """
GoToEnemy GoAwayFromEnemy Dodge ShootEnemy FinalizeWithHammer StopShooting FollowCrumbs
FiniteStateBot GoToKnownEnemyFlag GoToEnemyFlagInSight GoToReachableEnemyFlag ReturnOwnFlag
ChaseThief EscortCarrier CarryFlagToHomeBase GoToKnownMedKit GoToMedKitInSight GetReachableMedKit
GoToKnownDominationPoint GoToFreeDominationPoint MoveAtRandom RunAtFlag PingToFlag Stand
StandLookout Explore GetWeapon GetAmmo GetArmor GetHealth ShootByRange ReadyGun CircleEnemy
LookBehind TellTeam Scout ShootSlot CircleSlot ChaseSlot FetchSlot
"""
_MEASURES = """
QuietFor Health Armor Ammo StillFor RecentDamage TimeUnderFire EnemyDistance EnemyUnseenFor
DamageDealt CarryingFlag TeamHasEnemyFlag TeamHasOwnFlag OwnFlagInHomeBase EnemyFlagInHomeBase
KnownEnemyFlagDistance VisibleEnemyFlagDistance ReachableEnemyFlagDistance CarrierDistance
ThiefDistance DroppedFlagDistance Firepower KnownMedKitDistance VisibleMedKitDistance
ReachableMedKitDistance UntoldNews KnownFreePointDistance VisibleFreePointDistance PointDistance
WeaponDetour AmmoDetour ArmorDetour HealthDetour TeammateClearance WantedFlagDistance
EnemySlotMetres EnemySlotUnseenFor EnemySlotAim EnemySlotFiring PickupSlotMetres PickupSlotGain
PickupSlotDueIn
"""
_PROPOSITIONS = """
FreeDominationPointInSight KnowFreeDominationPoint BeInDominationPoint EnemyFlagReachable
EnemyFlagInSight KnowEnemyFlag KnowCarrier KnowThief KnowDroppedFlag KnowFlag AtFlag Stuck
EnemyInSight EnemyNear EnemyHurt IAmBeingShot UnderLongFire Restless LowAmmo HaveHighHealth
LowHealth KnowMedKit MedKitInSight MedKitReachable WellArmed Armored Fit WeaponNear AmmoNear
ArmorNear HealthNear EnemyInView Alarmed Loaded TeammateInTheWay HaveNews
"""

STANDARD = Vocabulary(*(tuple(names.split()) for names in (_ACTIONS, _MEASURES, _PROPOSITIONS)))

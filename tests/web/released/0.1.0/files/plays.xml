<?xml version="1.0" encoding="utf-8"?>
<plays total="2">
<play id="901" date="2025-05-01" location="Home"><item name="Azul"/><players><player name="Cy" score="61" win="1"/><player name="Bo" score="48" win="0"/></players></play>
<play id="902" date="2025-05-08"><item name="Patience"/><players><player name="Cy" win="1"/></players></play>
</plays>

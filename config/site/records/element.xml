<!-- A passage of text, or a question of the type one, several, scale or free. -->
<record>
  <field name="assessment_id" references="assessment" required="true" on-delete="cascade"/>
  <field name="position" type="integer" required="true"/>
  <field name="type" length="10" required="true"/>
  <field name="prompt" type="text" length="4000" required="true"/>
  <field name="mandatory" type="boolean" required="true" default="false"/>
  <!-- Earned in a test by picking exactly the correct choices. -->
  <field name="points" type="integer" required="true" default="0"/>
  <!-- A scale runs from 1 to this. -->
  <field name="steps" type="integer" required="true" default="5"/>
  <unique fields="assessment_id position"/>
</record>

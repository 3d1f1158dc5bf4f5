<record>
  <field name="element_id" references="element" required="true" on-delete="cascade"/>
  <field name="position" type="integer" required="true"/>
  <field name="label" length="500" required="true"/>
  <field name="correct" type="boolean" required="true" default="false"/>
</record>

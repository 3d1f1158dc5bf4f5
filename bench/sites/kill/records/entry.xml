<record>
  <field name="writer" type="integer" required="true"/>
  <field name="serial" type="integer" required="true"/>
  <field name="message" length="200" required="true"/>
</record>

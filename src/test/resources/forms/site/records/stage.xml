<record>
  <field name="recipe_id" references="recipe" required="true"/>
  <field name="position" type="integer" required="true"/>
  <field name="text" required="true"/>
</record>
